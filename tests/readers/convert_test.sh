# wilco convert, and ids that last when a file is delivered again.
# shellcheck disable=SC1112 # Curly quotes are what is being tested.
. "$(dirname "$0")/../support/support.sh"
. "$(dirname "$0")/helpers.sh"

converted_examples_pass_the_same_tests() {
    for file in robots/barks.twee bridge/days.md lighthouse/lighthouse.twee bakery/bakery.graphml; do
        story=${file%/*}
        cp -r "$SOURCE/examples/$story" .
        run 0 wilco convert "$file" -o "$story/converted.wilco"
        rm "$file"
        sed -i '/"sources"/d' "$story/wilco.json"
        run 0 wilco test "$story"
        run 0 wilco fmt --check "$story/converted.wilco"
    done
}

the_original_is_never_overwritten() {
    printf 'ANA\nHello.\n' >a.md
    run 2 wilco convert a.md -o ./a.md
    contains a.md Hello
    run 0 wilco convert a.md -o a.wilco
    run 0 wilco convert a.md -o a.wilco
    contains a.wilco 'cast ANA'
    run 1 wilco convert a.wilco
}

strict_writes_nothing_after_a_warning() {
    printf ':: Start\n[[Nowhere]]\n' >a.twee
    run 1 wilco convert --strict a.twee -o a.wilco
    [ ! -e a.wilco ]
}

# deliver TITLE 'WHO words'...: writes a.md and stamps it, leaving the ids before and after.
deliver() {
    [ ! -f after ] || mv after before
    printf '# %s\n' "$1" >a.md
    shift
    printf '%s\n' "$@" | sed 's/^\([A-Z]*\) \(.*\)/\1\n\2\n/' >>a.md
    run 0 wilco stamp a.md
    mv stdout stamped
    run 0 wilco stamp --check a.md
    wilco convert a.md >after
}

# id FILE WORDS [NTH]
id() {
    grep -F -- "$2" "$1" | sed -n "${3:-1}s/.*#id://p" | grep . || fail "$1 lacks $2"
}

changed_lines_keep_their_ids() {
    deliver Creek 'ANA How is the creek looking today?' 'BO There is no bridge any more.' \
        'ANA Then we go round by the mill.' 'BO Bad.' 'ANA Bring a rope.' 'BO Nobody has one.'
    deliver 'The creek' 'ANA Bring a rope.' 'BO Good morning to you.' 'ANA How is the creek looking this morning?' \
        'BO There is no bridge left any more, Ana.' 'ANA Then we go round by the mill.'
    for words in 'creek looking' 'no bridge' 'the mill' 'a rope'; do
        equal "$(id after "$words")" "$(id before "$words")"
    done
    lacks before "$(id after 'Good morning')"
    contains stamped "matched $(id before 'no bridge')"
}

a_line_written_afresh_is_known_by_its_neighbours() {
    deliver T 'ANA How is it?' 'BO Bad.' 'ANA I thought so.'
    deliver T 'ANA How is it?' 'BO Terrible.' 'ANA I thought so.'
    equal "$(id after Terrible)" "$(id before Bad)"
}

twins_are_told_apart() {
    deliver T 'ANA Tea?' 'BO Yes.' 'ANA Milk?' 'BO Yes.' 'ANA Done.'
    deliver T 'ANA Milk?' 'BO Yes.' 'ANA Done.'
    equal "$(id after Yes)" "$(id before Yes 2)"
    deliver T 'ANA Cake?' 'BO Yes.' 'ANA Milk?' 'BO Yes.' 'ANA Done.'
    equal "$(id after Yes 2)" "$(id before Yes)"
    lacks before "$(id after Yes 1)"
}

a_neighbouring_file_keeps_its_own_ids() {
    printf '# Other\nANA\nThe ferry leaves at nine.\n\nBO\nGood.\n' >b.md
    run 0 wilco stamp b.md
    deliver T 'ANA The ferry leaves at nine sharp.'
    lacks stamped matched
    run 0 wilco stamp --check b.md
}

a_redrawn_chart_keeps_its_ids() {
    { chart; box n0 0 0 'Who goes there?'; box n1 0 9 'Only the night porter.'; arrow n0 n1 Answer; end_chart; } >a.graphml
    run 0 wilco stamp .
    wilco convert a.graphml >before
    {
        chart; box n0 0 9 'Only the old night porter.'; box n1 0 0 'Who goes there?'
        arrow n1 n0 Answer; arrow n1 n1 Wait; end_chart
    } >a.graphml
    run 0 wilco stamp .
    wilco convert a.graphml >after
    for words in 'Who goes' porter Answer; do
        equal "$(id after "$words")" "$(id before "$words")"
    done
}

a_word_processor_changes_no_id() {
    printf '# Caf\303\251 - late\nZO\303\211\n"It'"'"'s shut" -- caf\303\251s do...\n' >a.md
    wilco convert a.md >before
    printf '# Cafe\314\201 – late\nZOE\314\201\n“It’s shut” — cafe\314\201s do…\n' >a.md
    wilco convert a.md >after
    equal "$(id after shut)" "$(id before shut)"
    contains after '“It’s shut”'
}

a_new_arrow_changes_no_id_even_before_the_next_stamp() {
    boxes() { chart; box a 0 0 Knock.; box b 0 9 Who?; box c 0 19 Me.; arrow a b; arrow b c; }
    { boxes; end_chart; } >a.graphml
    run 0 wilco stamp .
    wilco convert a.graphml >before
    { boxes; arrow c b Again; end_chart; } >a.graphml
    wilco convert a.graphml >after
    contains after 'node Who'
    equal "$(id after ': Who')" "$(id before ': Who')"
    equal "$(id after ': Me')" "$(id before ': Me')"
}

each_box_keeps_its_position() {
    printf '%s\n' ':: Start {"position":"10,20"}' '[[B]]' ':: B {"position":"30,40"}' Hi. >a.twee
    run 0 wilco convert a.twee -o b.wilco
    equal "$(sed 1d b.layout | tr '\n' '|')" 'a.B 90 120|a.Start 30 60|'
    echo mine >b.layout
    run 0 wilco convert a.twee -o b.wilco
    contains b.layout mine
    { chart; box a 1 2 Knock.; box b 3 9 Who?; arrow a b; arrow b b Again; end_chart; } >c.graphml
    run 0 wilco convert --alone c.graphml -o c.wilco
    equal "$(sed 1d c.layout | tr '\n' '|')" 'c 3 6|c.Who 9 27|'
}

token_files_become_translations() {
    mkdir game story story/locale
    echo 'CharacterDialogue { "a" { Text "#hi" Text "#bye" } }' >game/d.txt
    echo 'lang { Tokens { hi "Hi." bye "Bye." } }' >game/d_english.txt
    echo 'lang { Tokens { hi "Hallo {du}." bye "Ade." } }' >game/d_german.txt
    printf '%s\n' 'msgctxt "bye"' 'msgid "Bye."' 'msgstr "Servus."' >story/locale/de.po
    run 0 wilco convert game/d.txt -o story/d.wilco
    echo 'raise d' | wilco play story --batch --lang de >played
    contains played 'Hallo {du}.'
    contains played Servus.
}

linked_twee_files_convert_one_at_a_time() {
    echo '{}' >wilco.json
    printf '%s\n' ':: Start' '(set: $n to it + 1)Visit $n.' '[[Far side]]' >a.twee
    printf '%s\n' ':: Far side' 'Still $n.' '[[Start]]' >b.twee
    printf '%s\n' 'raise Start' 'choose 1' 'choose 1' | wilco play . --batch >linked.play
    contains linked.play 'Visit 2.'
    for name in a b; do
        run 0 wilco convert --strict "$name".twee -o "$name".wilco
        rm "$name".twee
        run 0 wilco test .
    done
}

run_tests converted_examples_pass_the_same_tests the_original_is_never_overwritten \
    strict_writes_nothing_after_a_warning changed_lines_keep_their_ids \
    a_line_written_afresh_is_known_by_its_neighbours twins_are_told_apart \
    a_neighbouring_file_keeps_its_own_ids a_redrawn_chart_keeps_its_ids \
    a_word_processor_changes_no_id \
    a_new_arrow_changes_no_id_even_before_the_next_stamp \
    each_box_keeps_its_position \
    token_files_become_translations \
    linked_twee_files_convert_one_at_a_time
