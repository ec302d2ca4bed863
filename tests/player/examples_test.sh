#!/bin/sh
# The example stories are in good order, and the examples in the manual do what it says.
. "$(dirname "$0")/../support/support.sh"

# Each ```wilco block adds to the page's story, and each ```play block is a test of it so far.
page_holds() {
    awk -v name="$2" '
        /^```/ && kind { if (kind == "play") close(file); kind = ""; next }
        /^```wilco$/ { kind = "wilco"; if (story) story = story "\n"; next }
        /^```play$/ {
            kind = "play"; system("mkdir " NR); file = NR "/" name ".play"
            printf "%s", story > (NR "/" name ".wilco"); close(NR "/" name ".wilco"); next
        }
        /^```/ { kind = "other"; next }
        kind == "wilco" { story = story $0 "\n" }
        kind == "play" { print > file }
    ' "$SOURCE/docs/$1"
    run 0 wilco test .
    contains stdout "$(grep -c '^```play$' "$SOURCE/docs/$1") passed"
}

the_tutorial_holds() {
    page_holds tutorial.md ferry
}

the_page_on_transcripts_holds() {
    page_holds transcripts.md hotel
}

the_page_on_behaviour_holds() {
    page_holds behaviour.md garden
}

the_page_on_saves_holds() {
    page_holds saves.md airfield
}

the_examples_have_no_findings() {
    for story in hello lookout apartment; do
        run 0 wilco check "$SOURCE/examples/$story" --strict
    done
}

hello_plays_its_story() {
    run 0 wilco build "$SOURCE/examples/hello" -o hello.pack
    run 0 "${WILCO_BUILD:-$(dirname "$WILCO")}/examples/hello/hello" hello.pack hello.text
    equal "$(cat stdout)" "Keeper: Who's there?
Traveller: A friend.
Keeper: That's what they all say. Come in.
(the game does open_gate)"
}

run_tests the_tutorial_holds the_page_on_transcripts_holds the_page_on_behaviour_holds \
    the_page_on_saves_holds the_examples_have_no_findings hello_plays_its_story
