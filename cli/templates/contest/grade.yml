# Grades the entries that a pull request adds or changes, with the base branch's katas.
# Nothing from the pull request runs, except those entries inside the judge.
name: Grade entries

on:
  pull_request:
    paths: ["submissions/**"]

env:
{%- if is_cargo %}
  # Fill this in: the arguments for `cargo install` that fetch the judge from a source you trust,
  # such as "{{ example }}".
{%- else %}
  # Fill this in: the address of the judge's wheel for Linux on x86-64, at a place you trust,
  # such as "{{ example }}".
{%- endif %}
  # It cannot be a repository variable, since GitHub gives those to no pull request from a fork.
  KATA_INSTALL: ""

permissions:
  contents: read

concurrency:
  group: grade-{% raw %}${{ github.event.pull_request.number }}{% endraw %}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # First, so that no checked-out file can steer the installer.
      - name: Install the judge
        run: |
          if [ -z "$KATA_INSTALL" ]; then
            echo "::error::Set KATA_INSTALL in .github/workflows/grade.yml to where the judge comes from, such as: {{ example }}"
            exit 1
          fi
{%- if is_cargo %}
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
          read -ra source <<< "$KATA_INSTALL"
          cargo install --locked "${source[@]}"
{%- else %}
          pipx install "$KATA_INSTALL"
{%- endif %}

      - uses: actions/checkout@v5
        with:
          ref: {% raw %}${{ github.base_ref }}{% endraw %}
          path: contest
          persist-credentials: false

      # The pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v5
        with:
          path: pull-request
          fetch-depth: 2
          persist-credentials: false

      # The bytes come from git's objects, so no link is followed.
      - name: Copy the entries
        run: |
          annotate() {
            jq -rn --arg level "$1" --arg file "$2" --arg text "$3" '
              ($file | gsub("%"; "%25") | gsub("\r"; "%0D") | gsub("\n"; "%0A") | gsub(":"; "%3A") | gsub(","; "%2C")) as $file
              | "::\($level) file=\($file)::\($text)"'
          }
          entry='^(submissions/[^./_][^/]*/[^./_][^/]*)(/|$)'
          refused=0
          declare -A changed=()
          rm -rf contest/submissions
          git -C pull-request diff -z --name-only --no-renames HEAD^1 HEAD > changes
          while IFS= read -rd '' path; do
            if [[ $path =~ $entry ]]; then
              changed[${BASH_REMATCH[1]}]=1
            else
              annotate warning "$path" "This is not an entry, so it took no part in grading."
            fi
          done < changes
          # A folder is graded whole, even if only one of its files has changed.
          for place in "${!changed[@]}"; do
            git -C pull-request --literal-pathspecs ls-tree -rz HEAD -- "$place" > files
            [[ -s files ]] || annotate warning "$place" "This pull request removes this entry."
            while IFS= read -rd '' line; do
              read -r mode _ blob <<< "${line%%$'\t'*}"
              path=${line#*$'\t'}
              if [[ $mode == 100* && /$path/ != */../* ]]; then
                mkdir -p "contest/${path%/*}"
                git -C pull-request cat-file blob "$blob" > "contest/$path"
              else
                annotate error "$path" "An entry must be a plain file, not a link or a submodule."
                refused=1
              fi
            done < files
          done
          rm -rf pull-request
          exit "$refused"

      - name: Install Groovy
        if: hashFiles('contest/submissions/**/*.groovy') != ''
        run: sudo apt-get update && sudo apt-get install -y groovy

      # By the base branch's manifests.
      - name: Install the libraries
        working-directory: contest
        run: |
{%- if is_cargo %}
          if [ -f libraries/rust/Cargo.toml ]; then
            cargo fetch --manifest-path libraries/rust/Cargo.toml
          fi
{%- endif %}
          if [ -f libraries/python/requirements.txt ]; then
            python3 -m pip install --target libraries/python -r libraries/python/requirements.txt
          fi
          if [ -f libraries/javascript/package.json ]; then
            npm install --prefix libraries/javascript
          fi

      - name: Grade
        run: |
          # What an entry prints must not be taken for a command to the runner.
          token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
          echo "::stop-commands::$token"
          kata --root contest judge 2>&1 || true
          echo "::$token::"

          status=0
          kata --root contest judge --json > report.json 2> /dev/null || status=$?
          jq -r '
            def data: gsub("%"; "%25") | gsub("\r"; "%0D") | gsub("\n"; "%0A");
            def property: data | gsub(":"; "%3A") | gsub(","; "%2C");
            (.errors[] | "::error::\(data)"),
            (.entries[] | . as $entry
              | first((.cases[], .own_tests // empty) | select(.verdict != "accepted")) as $case
              | [ "\($case.name): \($case.verdict)",
                  (("input", "expected", "actual") as $key | select($case[$key] != null) | "\($key): \($case[$key] | tojson)"),
                  ($case.message // $entry.message // empty), ($case.hint // empty) ]
              | (map(.[:1000]) | join("\n") | data) as $text
              | "\($entry.kata): \($entry.passed) of \($entry.total) cases pass" as $title
              | "::error file=\($entry.file | property),line=1,title=\($title | property)::\($text)")
          ' report.json
          # An entry that could not be judged is no success either.
          jq -e 'all(.entries[]; .verdict == "accepted")' report.json > /dev/null
          exit "$status"
