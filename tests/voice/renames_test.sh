#!/bin/sh
# Recordings outlive the renaming of speakers and the rewording of lines.
. "$(dirname "$0")/booth.sh"

recorded() {
    story
    tone right.wav 0.5
    run 0 wilco voice import right.wav
}

# rename OLD NEW OPTIONS
rename() {
    sed -i "s/^cast $1.*/cast $2 $3/; s/^    $1/    $2/" story.wilco
}

# counts: each voice, with its final and its orphaned takes.
counts() {
    wilco voice status --json | jq -r '.voices[] | "\(.voice):\(.final):\(.orphaned)"' | xargs
}

a_renamed_speaker_keeps_their_takes() {
    recorded
    rename Abel Ben '[was Abel]'
    equal "$(counts)" "Nora:0:0 Abel:1:0"
    rename Ben Carl '[was Ben, was Abel]'
    equal "$(counts)" "Nora:0:0 Abel:1:0"
    run 0 wilco build -o out
    grep -rqa en/Abel/right.flac out || fail "the pack lacks the take"
    mv voice/en/Abel voice/en/Carl
    equal "$(counts)" "Nora:0:0 Carl:1:0"
}

a_renamed_kind_keeps_its_takes() {
    printf 'kind Gull\nevent Cry\non Cry from Gull\n    sender: Mine! #id:mine\n' >story.wilco
    tone mine.wav 0.5
    run 0 wilco voice import mine.wav
    sed -i 's/Gull/Tern/; 1s/$/ [was Gull]/' story.wilco
    equal "$(counts)" "Gull:1:0"
}

scratch_speech_under_the_new_name_does_not_hide_final_takes() {
    recorded
    rename Abel Ben ''
    run 0 wilco voice import right.wav --scratch
    equal "$(counts)" "Nora:0:0 Ben:0:0 Abel:0:1"
    rename Ben Ben '[was Abel]'
    equal "$(counts)" "Nora:0:0 Abel:1:0 Ben:0:1"
}

either_name_does_for_options_folders_sheets_and_settings() {
    recorded
    rename Abel Ben '[was Abel]'
    echo '{"voices": {"Ben": {"format": "wav"}}}' >wilco.json
    mkdir -p in/Ben
    tone in/Ben/odd.wav 0.5
    run 0 wilco voice import in --voice Ben
    equal "$(cat stderr)" ""
    [ -f voice/en/Abel/odd.wav ] || fail "the settings were not used"
    mv voice/en/Abel voice/en/Ben
    printf 'id,voice,take,chosen\n2743,Abel,,\n' >sheet.csv
    run 0 wilco voice split right.wav sheet.csv
    equal "$(counts)" "Nora:0:0 Ben:3:0"
    printf '    Abel: I am new here. #id:new\ncast Abel\n' >>story.wilco
    run 0 wilco voice script --voice Abel
    equal "$(tail -n +2 stdout | cut -d , -f 1)" new
}

status_says_how_to_bring_an_orphan_home() {
    recorded
    rename Abel Ben ''
    run 0 wilco voice status
    contains stdout "if Abel was renamed, add \`[was Abel]\`"
    rename Ben Abel ''
    echo '    Abel: The wind has gone round to the nort again.' >>story.wilco
    id=$(wilco voice script --search nort 2>/dev/null | tail -n 1 | cut -d , -f 1)
    mv right.wav "$id.wav"
    run 0 wilco voice import "$id.wav"
    sed -i 's/nort again.*/north again./' story.wilco
    rm wilco.ids
    run 0 wilco voice status
    contains stdout "north again.\", give that line \`#id:$id\`"
    sed -i "/north/s/\$/ #id:$id/" story.wilco
    run 0 wilco voice choose "$id" 1 --accept
    equal "$(counts)" "Nora:0:0 Abel:2:0"
}

recording_a_line_stamps_it() {
    story
    echo '    Abel: Look nort.' >>story.wilco
    cp story.wilco before.txt
    run 0 wilco voice script --search nort
    contains stderr "wilco stamp"
    take=$(tail -n 1 stdout | cut -d , -f 1).wav
    tone "$take" 0.5
    run 0 wilco voice import "$take" --dry-run
    run 0 wilco voice synth --search nort
    run 0 wilco voice export --format fmod -o out
    contains stderr "wilco stamp"
    cmp story.wilco before.txt
    run 0 wilco voice import "$take"
    contains stderr "Stamped"
    sed -i 's/nort/north/' story.wilco
    equal "$(wilco voice status --json | jq -r '[.findings[].fault] - ["missing"] | .[]')" stale
}

pruning_removes_only_scratch_speech_that_has_no_line() {
    recorded
    run 0 wilco voice synth
    sed -i '/id:right/d; /id:odd/d' story.wilco
    run 1 wilco voice synth --prune story.wilco
    run 0 wilco voice synth --prune
    contains stdout "Removed 1 take."
    equal "$(find voice -name '*.flac' | sort | xargs)" \
        "voice/en/Abel/2743.flac voice/en/Abel/right.flac voice/en/Nora/smoke.flac"
}

run_tests a_renamed_speaker_keeps_their_takes a_renamed_kind_keeps_its_takes \
    scratch_speech_under_the_new_name_does_not_hide_final_takes \
    either_name_does_for_options_folders_sheets_and_settings \
    status_says_how_to_bring_an_orphan_home recording_a_line_stamps_it \
    pruning_removes_only_scratch_speech_that_has_no_line
