// A sample entry: walks the text once, counting the current run.

/**
 * @param {string} text
 * @returns {number}
 */
export function longestRun(text) {
  let longest = 0;
  let run = 0;
  for (let i = 0; i < text.length; i++) {
    run = text[i] === text[i - 1] ? run + 1 : 1;
    longest = Math.max(longest, run);
  }
  return longest;
}
