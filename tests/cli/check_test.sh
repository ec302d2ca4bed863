# wilco check, and scripts as people really save them.
. "$(dirname "$0")/../support/support.sh"

write_story() {
    mkdir -p clean saved
    printf 'cast René\nevent Radio\non Radio\n    René: “Go” ahead.\n' >clean/a.wilco
}

one_run_shows_every_mistake_with_its_place_and_fix() {
    printf 'cast Abel\nevent Radio\non Radio\n    Able: Hello.\n' >a.wilco
    printf 'fact cans = 0\non Radio\n    set cnas = 1\n' >b.wilco
    run 1 wilco check
    contains stderr 'a.wilco:4:5: error: '
    contains stderr 'b.wilco:3:9: error: '
    contains stderr 'did you mean `cans`?'
    equal "$(cat stdout)" ''
    run 1 wilco check --json
    equal "$(jq -c '[.version, (.diagnostics[] | [.file, .line, .column, .severity])]' stdout)" \
        '[1,["a.wilco",4,5,"error"],["b.wilco",3,9,"error"]]'
}

# Builds the script on standard input, and compares its packs with the clean one's.
same_story() {
    cat >saved/a.wilco
    run 0 wilco build saved/a.wilco -o saved
    cmp clean/a.pack saved/a.pack
    cmp clean/a.text saved/a.text
}

however_it_was_saved_a_script_is_the_same_story() {
    write_story
    run 0 wilco build clean/a.wilco -o clean
    { printf '\357\273\277' && cat clean/a.wilco; } | same_story
    for encoding in UTF-16 UTF-16LE UTF-16BE WINDOWS-1252; do
        iconv -f UTF-8 -t "$encoding" clean/a.wilco | same_story
    done
    tr '\n' '\r' <clean/a.wilco | same_story
    for change in 's/$/\r/' 's/^    /\t/' 's/$/ \t/' 's/^    /\xC2\xA0\xC2\xA0/'; do
        sed "$change" clean/a.wilco | same_story
    done
}

windows_1252_is_a_warning_that_strict_refuses() {
    write_story
    iconv -f UTF-8 -t WINDOWS-1252 clean/a.wilco >saved/a.wilco
    run 0 wilco check saved
    contains stderr 'saved/a.wilco:1:9: warning: '
    equal "$(grep -c 'Windows-1252' stderr)" 1
    run 1 wilco check saved --strict
}

what_is_not_a_script_is_refused() {
    printf 'PK\003\004\000\000 and more of a word processor file' >a.wilco
    run 1 wilco check a.wilco
    contains stderr '[not-text]'
    truncate -s 300M b.wilco
    run 1 wilco check b.wilco
    contains stderr 'larger than the limit of 256 MiB'
    run 1 wilco check nowhere --json
    equal "$(jq -r '.diagnostics[].code' stdout)" no-story
}

run_tests one_run_shows_every_mistake_with_its_place_and_fix \
    however_it_was_saved_a_script_is_the_same_story windows_1252_is_a_warning_that_strict_refuses \
    what_is_not_a_script_is_refused
