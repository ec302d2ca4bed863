#!/bin/sh
# Each story in planted/ has one bug. Its comments say what must be found (`expect:` on the line, or
# `expect below:`), how to mend it (`mend:` replaces the line), and any settings (`explore:`).
. "$(dirname "$0")/../support/support.sh"

# copy STORY FOLDER
copy() {
    mkdir "$2"
    cp "$1" "$2/story.wilco"
    sed -n 's|^// explore: \(.*\)|{"explore": \1}|p' "$1" >"$2/wilco.json"
}

# As "LINE CODE".
findings() {
    sed -n 's/^[^ ]*story.wilco:\([0-9]*\):[0-9]*: .*\[\([a-z-]*\)\]$/\1 \2/p' stderr
}

expected() {
    awk 'sub(/.*\/\/ expect: /, "") { print NR, $1 }
         sub(/.*\/\/ expect below: /, "") { print NR + 1, $1 }' "$1"
}

each_bug_is_found_with_a_transcript_that_passes() {
    for story in "$SOURCE"/tests/explore/planted/*.wilco; do
        name=$(basename "$story" .wilco)
        copy "$story" "$name"
        run 1 wilco explore "$name" --strict --save "$name/tests"
        equal "$name $(findings)" "$name $(expected "$story")"
        contains stdout "Searched all"
        if ! grep -q never-heard "$story"; then
            run 0 wilco test "$name/tests"
            lacks stdout "0 passed"
        fi
    done
}

each_mended_story_is_clean() {
    for story in "$SOURCE"/tests/explore/planted/*.wilco; do
        name=$(basename "$story" .wilco)
        copy "$story" "$name"
        sed 's|^\( *\).*// mend: |\1|' "$story" >"$name/story.wilco"
        run 0 wilco explore "$name" --strict
        contains stdout "Searched all"
    done
}

run_tests each_bug_is_found_with_a_transcript_that_passes each_mended_story_is_clean
