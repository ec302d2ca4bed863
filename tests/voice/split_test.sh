#!/bin/sh
# Recording scripts, and cutting sessions against them.
. "$(dirname "$0")/booth.sh"

cut_up="2743:1:chosen:21 2743:2:alternate:22 odd:1:chosen:19 right:1:alternate:4 right:2:chosen:5 "

monday() {
    story
    session 2.0 2.1 0.3 0.4 1.8
    printf 'id,take,chosen\n2743,2,1\nright,2,last\nodd,,\n' >sheet.csv
}

a_script_has_cues_and_keeps_text_as_text() {
    story
    run 0 wilco voice script --voice abel
    contains stdout "2743,Abel,Nora: Smoke!,\"What color is it"
    contains stdout ",'=Right.,,,Radio,,"
    run 0 wilco voice script -f html -o scripts/
    contains scripts/Abel.html "&#60;b&#62; &#38;"
    lacks scripts/Nora.html Right
    run 0 wilco voice script --voice Abel -o scripts/Abel.html
    run 1 wilco voice script --voice Able
    contains stderr "did you mean \`Abel\`"
}

a_filled_in_script_is_never_replaced() {
    story
    run 0 wilco voice script -f csv -o scripts/
    run 0 wilco voice script -f csv -o scripts/
    printf 'id,take,chosen\nright,2,last\n' >scripts/Abel.csv
    run 1 wilco voice script -f csv -o scripts/
    run 1 wilco voice script --pickup -o scripts/Abel.csv
    contains stderr "has been filled in"
    run 1 wilco lines -o scripts/Abel.csv
    contains scripts/Abel.csv "right,2,last"
    printf 'id,translation,language\nright,Gut.,de\n' >de.csv
    run 1 wilco voice script -o de.csv
    contains stderr "import it first"
}

silence_parts_reads_and_a_pickup_has_only_what_changed() {
    monday
    sox -R -n -r 48000 room.wav synth 12.6 pinknoise gain -55
    sox -m -v 1 session.wav -v 1 room.wav noisy.wav
    cp noisy.wav master.wav
    run 0 wilco voice split noisy.wav sheet.csv --dry-run
    [ ! -e voice ] || fail "a dry run wrote"
    run 0 wilco voice split noisy.wav sheet.csv
    equal "$(takes Abel)" "$cut_up"
    cmp noisy.wav master.wav
    sed -i 's/right,2,last/right,2,1/' sheet.csv
    run 0 wilco voice split noisy.wav sheet.csv
    contains stdout "Made 0 takes; 5 already there"
    within "$(soxi -D voice/en/Abel/right.flac)" 0.4 0.45
    sed -i 's/color/colour/' story.wilco
    run 0 wilco voice script --pickup
    equal "$(cut -d, -f1 stdout | tail -n +2 | tr -d '\r' | xargs)" "smoke 2743"
}

sheets_read_the_same_however_they_were_saved() {
    monday
    printf '\357\273\277Monday;;;\r\n\r\nChosen Read;Mic;TAKE;Id\r\n1,0;U87;2,0;2.743E3\r\n;;;\r\nLast;;2;right\r\n;;;odd\r\n' >excel.csv
    sed 's/2743/2743.0/' sheet.csv | tr , '\t' | iconv -t UTF-16 >unicode.txt
    run 0 wilco voice split session.wav sheet.csv -n
    mv stdout expected
    for sheet in excel.csv unicode.txt; do
        run 0 wilco voice split session.wav "$sheet" -n
        cmp stdout expected
    done
}

our_own_workbook_comes_back_and_remembers_what_was_read() {
    story
    session 2.0 0.3 1.8
    run 0 wilco voice script --voice Abel -o abel.xlsx
    sed -i 's/color/hue/' story.wilco
    run 0 wilco voice split session.wav abel.xlsx
    contains stderr "row 2: the line now says"
    run 0 wilco voice status --json
    equal "$(jq -c '[.findings[] | select(.fault == "stale").id]' stdout)" '["2743"]'
}

counts_that_disagree_say_where_and_add_nothing() {
    monday
    sed -i 's/right,2/right,3/' sheet.csv
    run 1 wilco voice split session.wav sheet.csv
    contains stderr "row 3: the script counts 6 reads, but session.wav has 5"
    printf 'id,take,chosen\n2743,2,3\nright,two,\nwrong,1,\n' >sheet.csv
    run 1 wilco voice split session.wav sheet.csv
    contains stderr "row 2: \`chosen\` is \`3\`"
    contains stderr "row 3: \`take\` is \`two\`"
    contains stderr "row 4: "
    [ ! -e voice ] || fail "something was added"
}

labels_mark_reads() {
    monday
    run 0 wilco voice split session.wav sheet.csv --write-labels found.txt
    printf '0\t0\t\n3,2\t3,2\t\n6.5\t6.5\todd\n8\t8\t\n9.6\t9.6\t\n' >points.txt
    run 1 wilco voice split session.wav sheet.csv --labels points.txt
    contains stderr "row 3: the read at 0:06.5 should be this row's, but is marked \`odd\`"
    sed -i 's/odd/right/' points.txt
    for labels in found.txt points.txt; do
        rm -rf voice
        run 0 wilco voice split session.wav sheet.csv --labels "$labels" --gap 5000
        equal "$(takes Abel)" "$cut_up"
    done
}

# Four bytes each, the lowest first.
words() {
    for word; do
        printf '%b' "$(printf '\\0%o' $((word & 255)) $((word >> 8 & 255)) $((word >> 16 & 255)) 0)"
    done
}

cue_points_mark_reads() {
    monday
    run 1 wilco voice split session.wav sheet.csv --by markers
    {
        printf RIFF && words $(($(wc -c <session.wav) + 124))
        tail -c +9 session.wav
        printf 'cue ' && words 124 5
        for tenths in 0 32 80 65 96; do
            words "$tenths" $((tenths * 4800)) && printf data && words 0 0 $((tenths * 4800))
        done
    } >marked.wav
    run 0 wilco voice split marked.wav sheet.csv --gap 5000
    equal "$(takes Abel)" "$cut_up"
}

regions_leave_out_the_talk_between_reads() {
    story
    session 0.5 1.0 0.3
    printf 'id,take,chosen\nright,2,1\n' >sheet.csv
    {
        printf RIFF && words $(($(wc -c <session.wav) + 168))
        tail -c +9 session.wav
        printf 'cue ' && words 100 4
        # Two regions, a remark inside the first, and the recorder's mark at the end.
        for tenths in 4 43 8 54; do
            words "$tenths" 0 && printf data && words 0 0 $((tenths * 4800))
        done
        printf LIST && words 60 && printf adtl
        for tenths in 4 43; do
            printf ltxt && words 20 "$tenths" 48000 && printf 'rgn ' && words 0 0
        done
    } >marked.wav
    run 0 wilco voice split marked.wav sheet.csv
    equal "$(takes Abel)" "right:1:chosen:6 right:2:alternate:4 "
}

one_channel_is_cut_from_beside_timecode() {
    monday
    sox -n -r 48000 -b 16 timecode.wav synth 12.6 square 1200 gain -10
    sox -M timecode.wav session.wav session.wav -b 24 poly.wav
    run 1 wilco voice split poly.wav sheet.csv
    run 0 wilco voice split poly.wav sheet.csv --channel 2
    equal "$(takes Abel)" "$cut_up"
}

a_stand_in_that_is_split_again_leaves_the_final_take() {
    story
    session 0.3
    printf 'id,take,chosen\nright,,\n' >sheet.csv
    run 0 wilco voice split session.wav sheet.csv --scratch
    tone right.wav 0.5
    run 0 wilco voice import right.wav
    run 0 wilco voice split session.wav sheet.csv --scratch
    equal "$(takes Abel)" "right:1:alternate:4 right:2:chosen:6 "
}

a_soft_start_below_the_threshold_stays_with_its_read() {
    story
    sox -R -n -r 48000 soft.wav synth 0.24 whitenoise gain -52 pad 1 0
    sox -n -r 48000 loud.wav synth 0.5 sine 440 gain -6 pad 0 1
    sox soft.wav loud.wav session.wav
    printf 'id,take,chosen\nright,,\n' >sheet.csv
    run 0 wilco voice split session.wav sheet.csv
    within "$(soxi -D voice/en/Abel/right.flac)" 0.85 0.86
}

curled_quotes_in_a_sheet_are_no_rewording() {
    story
    sed -i "s/=Right/That's right../" story.wilco
    session 0.3
    printf 'id,text,take,chosen\nright,That\342\200\231s\302\240right\342\200\246,,\n' >sheet.csv
    run 0 wilco voice split session.wav sheet.csv
    run 0 wilco voice status --strict --search That
}

run_tests a_script_has_cues_and_keeps_text_as_text \
    a_filled_in_script_is_never_replaced \
    silence_parts_reads_and_a_pickup_has_only_what_changed \
    sheets_read_the_same_however_they_were_saved \
    our_own_workbook_comes_back_and_remembers_what_was_read \
    counts_that_disagree_say_where_and_add_nothing labels_mark_reads cue_points_mark_reads \
    regions_leave_out_the_talk_between_reads \
    one_channel_is_cut_from_beside_timecode \
    a_stand_in_that_is_split_again_leaves_the_final_take \
    a_soft_start_below_the_threshold_stays_with_its_read curled_quotes_in_a_sheet_are_no_rewording
