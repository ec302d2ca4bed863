#!/bin/sh
# Importing, processing, choosing, checking and exporting takes.
. "$(dirname "$0")/booth.sh"

# For a steady sound at 48 kHz: its power through BS.1770's two filters.
loudness() {
    sox "$1" -n biquad 1.53512486 -2.69169619 1.19839281 1 -1.69065929 0.73248077 \
        biquad 1 -2 1 1 -1.99004745 0.99007225 stats 2>&1 | awk '/RMS lev/ { print $4 - 0.691 }'
}

sox_confirms_the_loudness_even_of_a_short_bark() {
    story
    mkdir in
    sox -R -n -r 44100 -c 2 in/2743.aiff synth 3 pinknoise gain -45 pad 1 1
    sox -n -r 96000 in/right.flac synth 0.15 sine 3000 gain -2
    run 0 wilco voice import in
    for id in 2743 right; do
        within "$(loudness "voice/en/Abel/$id.flac")" -23.5 -22.5
        equal "$(soxi -r "voice/en/Abel/$id.flac") $(soxi -c "voice/en/Abel/$id.flac")" "48000 1"
    done
    equal "$(takes Abel)" "2743:1:chosen:31 right:1:chosen:1 "
    cmp in/2743.aiff voice/en/Abel/masters/2743.*.aiff
    for format in wav ogg; do
        echo "{\"audio\": {\"format\": \"$format\", \"loudness\": -16, \"peak\": -5}}" >wilco.json
        run 0 wilco voice import in
        within "$(loudness "voice/en/Abel/2743.$format")" -17 -15
        within "$(sox "voice/en/Abel/2743.$format" -n stats 2>&1 | awk '/Pk lev/ { print $4 }')" -7 -5
    done
    echo '{"audio": {"loudness": -10, "peak": -6}}' >wilco.json
    run 0 wilco voice import in
    contains stderr "of \`2743\` is too quiet"
}

a_broken_file_is_named_and_the_rest_go_on() {
    story
    mkdir in
    tone in/smoke.wav 1
    head -c 70000 in/smoke.wav >in/right.wav
    echo text >in/odd.flac
    cp in/smoke.wav in/smoek.wav
    run 1 wilco voice import in
    contains stderr "no line has the id \`smoek\`"
    [ ! -e voice ] || fail "something was added"
    rm in/smoek.wav
    run 1 wilco voice import in
    contains stderr "in/right.wav: error: this recording is cut off"
    contains stderr "in/odd.flac: error: "
    equal "$(takes Nora)" "smoke:1:chosen:11 "
}

a_file_that_cannot_be_written_adds_nothing() {
    story
    mkdir -p in outside voice/en/Nora
    tone in/right.wav 0.2
    tone in/smoke.wav 0.2
    ln -s ../../../outside voice/en/Nora/takes
    run 1 wilco voice import in
    contains stderr "takes/smoke.1.flac leads out of"
    equal "$(find voice outside -type f)" ""
}

the_chosen_take_has_the_lines_name() {
    story
    mkdir in
    tone in/right.2.wav 0.5
    tone in/RIGHT.10.wav 1
    run 0 wilco voice import in
    run 0 wilco voice import in
    equal "$(takes Abel)" "right:1:alternate:6 right:2:chosen:11 "
    sed -i 's/=Right/Right/' story.wilco
    run 0 wilco voice choose right 1
    contains stdout stale
    run 0 wilco voice choose right 1 --accept
    contains stdout final
    within "$(soxi -D voice/en/Abel/right.flac)" 0.6 0.62
    equal "$(ls voice/en/Abel/takes)" right.2.flac
    run 1 wilco voice choose right 3
    tone right.wav 0.2
    run 0 wilco voice import right.wav --scratch
    equal "$(takes Abel)" "right:1:chosen:6 right:2:alternate:11 right:3:alternate:3 "
}

status_finds_each_fault() {
    story
    mkdir in
    tone in/smoke.wav 0.5 gain 20
    tone in/right.wav 0.5 gain -70
    tone in/odd.wav 0.5
    tone in/2743.wav 0.5
    run 0 wilco voice import in
    sed -i 's/color/hue/; s/id:odd/id:even/' story.wilco
    : >voice/en/Abel/2743.flac
    run 1 wilco voice status --json --strict
    equal "$(jq -r '.findings[] | .fault, .id' stdout | xargs)" \
        "clipped smoke stale 2743 broken 2743 missing right silent right missing even orphaned odd"
}

exports_list_their_files() {
    story
    tone right.wav 0.5
    run 0 wilco voice import right.wav
    run 0 wilco voice export -f fmod -o fmod
    equal "$(cat fmod/en/keys.txt)" "Abel/right,Abel_right.wav"
    equal "$(soxi -s fmod/en/Abel_right.wav)" "$(soxi -s voice/en/Abel/right.flac)"
    run 0 wilco voice export -f wwise -o wwise
    equal "$(tr '\t\r' '|$' <wwise/en/wwise.txt)" 'Audio File|Object Path|Event|Notes$
Abel_right.wav|<Virtual Folder>Abel\<Sound Voice>Abel_right|\Events\Default Work Unit\Play_Abel_right|Abel: =Right.$'
    cmp fmod/en/Abel_right.wav wwise/en/Abel_right.wav
    tone smoke.wav 0.5
    run 0 wilco voice import smoke.wav --scratch
    run 0 wilco voice export -f fmod -o fmod --voice Nora
    contains stdout "Wrote 1 of 1 line to fmod/en; 1 scratch."
    equal "$(xargs <fmod/en/keys.txt)" "Nora/smoke,Nora_smoke.wav Abel/right,Abel_right.wav"
}

two_lines_are_never_exported_as_one_file() {
    story
    sed -i 's/id:right/id:a.b/; s/id:odd/id:a_b/' story.wilco
    mkdir in
    tone in/a.b.wav 0.2
    tone in/a_b.wav 0.5
    run 0 wilco voice import in
    run 1 wilco voice export -f fmod -o out --search owned
    contains stderr "another line is exported as \`Abel_a_b\` too"
}

a_silent_take_is_kept_but_never_chosen_unasked() {
    story
    mkdir in
    tone in/right.1.wav 0.5
    sox -R -n -r 48000 in/right.2.wav synth 1 whitenoise gain -52
    run 0 wilco voice import in
    contains stderr "take 2 of \`right\` is silent, so it was not chosen"
    printf 'id,take,chosen\nright,,\n' >sheet.csv
    printf '0\t1\n' >labels.txt
    run 0 wilco voice split in/right.2.wav sheet.csv --labels labels.txt
    equal "$(takes Abel)" "right:1:chosen:6 right:2:alternate:10 "
    run 0 wilco voice status --strict --search =Right
    run 0 wilco voice choose right 2
    run 1 wilco voice status --strict --search =Right
    contains stdout "silent  Abel   right"
}

new_settings_keep_what_was_said_and_what_was_chosen() {
    story
    mkdir in
    tone in/right.1.wav 0.2
    tone in/right.2.wav 0.5
    run 0 wilco voice import in
    run 0 wilco voice choose right 1
    sed -i 's/=Right/Left/' story.wilco
    echo '{"audio": {"loudness": -18}}' >wilco.json
    run 0 wilco voice import in
    equal "$(takes Abel)" "right:1:alternate:3 right:2:alternate:6 right:3:chosen:3 right:4:alternate:6 "
    lacks voice/en/Abel/takes.tsv Left
    rm wilco.json
    run 0 wilco voice import in
    equal "$(takes Abel)" "right:1:chosen:3 right:2:alternate:6 right:3:alternate:3 right:4:alternate:6 "
}

run_tests sox_confirms_the_loudness_even_of_a_short_bark a_broken_file_is_named_and_the_rest_go_on \
    a_file_that_cannot_be_written_adds_nothing the_chosen_take_has_the_lines_name \
    status_finds_each_fault exports_list_their_files \
    two_lines_are_never_exported_as_one_file \
    a_silent_take_is_kept_but_never_chosen_unasked \
    new_settings_keep_what_was_said_and_what_was_chosen
