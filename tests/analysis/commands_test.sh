# wilco check's findings, wilco graph and wilco test --coverage, as a user runs them.
# shellcheck source=tests/support/support.sh
. "$(dirname "$0")/../support/support.sh"

write_story() {
    cat >s.wilco <<'END'
cast Ann [player]
cast Bo
fact met = false
event Hail
event Knock

on Hail [id hail]
    raise Wave
    goto Chat

on Hail [also, id note]
    set met = true

on Wave [id wave]
    Narrator: A "wave" \\N <b>&amp;</b> --> `x` $$ %%\{init\}%% #id:waved

conversation Chat
    Bo: Well? #id:well
    * Stay #id:stay
        goto more
    * [if met] Go #id:go
    node more
        if met [id test]
            Ann: Again. #id:again
        Bo: Fine. #id:fine

goal Day for Bo
    story Work [id work]
        call Dig
        reaction Door on Knock [id door]
            Bo: Who's there? #id:who

task Dig
    wait 60s
END
}

arrows() {
    wilco graph s.wilco --format json "$@" |
        jq -r '[.arrows[] | "\(.from) \(.label // .kind) \(.to)"] | join(", ")'
}

the_page_lists_every_code() {
    "$SOURCE/scripts/list-codes" >page
    contains page "| \`unknown-name\` | error |"
    diff "$SOURCE/docs/checks.md" page || fail "run scripts/list-codes --update"
    grep -oE '= \{"[a-z-]+"' "$SOURCE/src/analysis/checks/checks.c" | cut -d'"' -f2 |
        grep -v bad-setting >codes
    equal "$(wc -l <codes)" 12
    while read -r code; do
        contains page "### $code"
    done <codes
}

findings_fail_only_a_strict_check() {
    write_story
    run 0 wilco check s.wilco
    contains stderr "s.wilco:21:5: warning: nothing happens after this choice [dead-end]"
    run 1 wilco check s.wilco --strict
    run 0 wilco new story
    run 0 wilco check story --strict
}

arrows_follow_the_script() {
    write_story
    equal "$(arrows --only Chat)" "conversation:Chat next well, well next stay, \
stay goto node:Chat.more, well next go, node:Chat.more next test, test yes again, again next fine, \
test else fine"
    equal "$(arrows --only Wave)" "event:Hail trigger hail, hail raise event:Wave, event:Wave trigger wave"
    equal "$(arrows --view goals)" \
        "goal:Day has work, work call task:Dig, work has door, event:Knock trigger door"
}

findings_and_speakers_are_marked() {
    write_story
    wilco graph s.wilco -o s.json
    equal "$(jq -c '[.boxes[] | select(.findings != []) | .id, .findings[].code]' s.json)" '["go","dead-end"]'
    run 0 wilco graph s.wilco --only Chat
    equal "$(grep -c 'penwidth' stdout)" 1
    equal "$(grep -E 'label="(Bo|Ann):' stdout | grep -o 'fillcolor="[^"]*"' | sort -u | wc -l)" 2
}

text_stays_text() {
    write_story
    run 0 wilco graph s.wilco -o s.svg
    contains s.svg 'A &quot;wave&quot; \N &lt;b&gt;&amp;amp;&lt;/b&gt;'
    run 0 wilco graph s.wilco -o s.mmd
    contains s.mmd 'A #34;wave#34; #92;N #60;b#62;#38;amp;'
    contains s.mmd "#36;#8288;#36;"
}

every_example_draws_with_unique_ids() {
    for story in "$SOURCE"/examples/*/wilco.json "$SOURCE/tests/language/everything.wilco"; do
        for view in conversations events; do
            wilco graph "${story%/wilco.json}" --view "$view" -o g.json
            jq -e '[.boxes[].id] | length == (unique | length)' g.json >/dev/null || fail "$story"
        done
    done
}

graph_explains_what_it_cannot_do() {
    write_story
    run 1 wilco graph s.wilco --only Caht
    contains stderr "did you mean \`Chat\`?"
    run 2 wilco graph s.wilco -o s.png
    run 1 env PATH=/nowhere "$WILCO" graph s.wilco -o s.svg
    contains stderr "SVG needs Graphviz"
}

coverage_lists_what_no_test_reaches() {
    write_story
    printf '> raise Hail\n> choose 1\n' >s.play
    run 0 wilco test s.play --update
    for flag in --coverage --round-trip; do
        run 0 wilco test s.play --coverage "$flag"
        equal "$(grep never stdout | cut -d: -f2,3 | tr '\n' ,)" "21: never chosen,30: never fired,31: never said,"
        contains stdout "reach 4 of 5 lines, 1 of 2 choices and 4 of 5 rules."
    done
}

coverage_sees_what_leaves_no_output() {
    cat >s.wilco <<'END'
cast Ann [player]
fact rich = false
event Hail
when not rich
    set rich = true
on Hail
    offer Ask
on Ask
    caption Ask
    * [if not rich] Beg
    * [after 5s]
goal Day for Ann
    story Idle
        wait 9s
        reaction Glad when rich
            wait 1s
        reaction Gladder on Hail [priority 1, id gladder]
            wait 1s
END
    printf '> raise Hail\n> choose 1\n> wait 3s\n' >s.play
    run 0 wilco test s.play --update --coverage
    contains stdout "1 of 2 choices and 6 of 6 rules."
}

run_tests the_page_lists_every_code findings_fail_only_a_strict_check arrows_follow_the_script \
    findings_and_speakers_are_marked text_stays_text every_example_draws_with_unique_ids \
    graph_explains_what_it_cannot_do coverage_lists_what_no_test_reaches \
    coverage_sees_what_leaves_no_output
