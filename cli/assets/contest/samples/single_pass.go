// A sample entry: walks the text once, counting the current run.

package kata

func LongestRun(text string) int {
	longest, run := 0, 0
	for i := range text {
		if i > 0 && text[i] == text[i-1] {
			run++
		} else {
			run = 1
		}
		longest = max(longest, run)
	}
	return longest
}
