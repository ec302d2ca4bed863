# Plays the examples in docs/language.md: each `wilco` block, with the `play` block after it.
. "$(dirname "$0")/../support/support.sh"

the_examples_play_as_shown() {
    awk '/^```/ { out = "" }
         out { print > out }
         /^```wilco$/ { out = "example" ++count ".wilco" }
         /^```play$/ { out = "example" count ".play" }' "$SOURCE/docs/language.md"
    [ -f example1.wilco ]
    for script in *.wilco; do
        run 0 wilco fmt --check "$script"
        run 0 wilco test "${script%.wilco}.play"
    done
}

run_tests the_examples_play_as_shown
