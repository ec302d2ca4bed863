# `wilco lines` and `wilco locale`, as a team uses them, and other programs' view of our files.
. "$(dirname "$0")/../support/support.sh"

write_story() {
    cat >story.wilco <<'STORY'
cast Nora [player]
cast Abel "Abel Finch"
event Radio
on Radio
    /// He has just woken.
    Abel (yawning): Go ahead. #id:2743
    Nora: - Smoke, "east" ridge. #id:0042
    Abel: =Where? #id:where
conversation Spare
    Abel: Nobody hears this. #id:spare
STORY
    run 0 wilco locale add de
}

translate() {
    printf 'id;de\n2743.0;Ich höre.\n42;- Rauch, „Ostgrat“.\nwhere;=Wo?\n' >sheet.csv
    run 0 wilco locale import sheet.csv
}

lines_are_listed_searched_and_summed() {
    write_story
    run 0 wilco lines --state unwired
    contains stdout "Nobody hears this."
    contains stdout "1 line, 3 words."
    run 0 wilco lines --speaker abel --search WOKEN --json
    contains stdout '{"id":"2743","kind":"line","section":"Radio","speaker":"Abel","text":"Go ahead.","direction":"yawning","notes":"He has just woken.","tags":[],"voices":["Abel"],"file":"story.wilco","line":6,'
    run 0 wilco lines --progress --kind line -o sums.csv
    contains sums.csv "story,total,4,9,3,6,"
    run 1 wilco lines --speaker Abe
    contains stderr 'did you mean `Abel`?'
}

an_output_never_replaces_work() {
    write_story
    for kept in story.wilco wilco.ids wilco.json; do
        run 1 wilco lines --format csv -o "$kept"
        run 1 wilco graph --format dot -o "$kept"
        contains stderr "is part of the story"
    done
    run 0 wilco locale export de -o de.csv
    run 0 wilco locale export de -o de.csv
    sed -i 's/Go ahead.,,missing/Go ahead.,Ich höre.,missing/' de.csv
    run 1 wilco locale export de -o de.csv
    contains stderr "import it first"
    run 1 wilco lines -o de.csv
    run 0 wilco locale import de.csv
    run 1 wilco locale export de -o locale/fr.po
    run 0 wilco lines --lang de -o lines.csv
    sed -i 's/Ich höre/Ich lausche/' locale/de.po
    run 0 wilco lines --lang de -o lines.csv
    sed -i 's/Ich lausche/Ich höre/' locale/de.po
    run 0 wilco locale export de -o de.csv
    contains de.csv "Ich höre.,approved"
}

an_engines_table_is_replaced_unless_it_was_typed_in() {
    write_story
    for format in godot unity; do
        run 0 wilco locale export --format "$format" -o "$format.csv"
    done
    translate
    for format in godot unity; do
        run 0 wilco locale export --format "$format" -o "$format.csv"
    done
    sed -i 's/Ich höre/Sprich/' locale/de.po
    for format in godot unity; do
        run 0 wilco locale export --format "$format" -o "$format.csv"
        sed -i 's/Sprich/Rede/' "$format.csv"
        run 1 wilco locale export --format "$format" -o "$format.csv"
        contains stderr "import it first"
        contains "$format.csv" Rede
        run 0 wilco locale export --format "$format" -o "$format.csv" --force
        contains "$format.csv" Sprich
    done
}

a_state_a_comment_or_a_broken_sheet_is_work_too() {
    write_story
    translate
    for edit in 's/höre.,approved/höre.,draft/' 's/line,,de/line,Why?,de/' 's/Ich höre./"Ich/'; do
        run 0 wilco locale export de -o de.csv --force
        sed -i "$edit" de.csv
        run 1 wilco locale export de -o de.csv
    done
}

an_imported_file_is_kept_if_the_story_goes_back() {
    write_story
    cp locale/de.po before.po
    translate
    cp before.po locale/de.po
    run 1 wilco locale export de -o sheet.csv
    contains sheet.csv "Ich höre."
    translate
    sed -i 's/Ich höre/Sprich/' locale/de.po
    run 0 wilco locale export de -o sheet.csv
}

# A limit on the size of files stands in for a full disk.
a_full_disk_leaves_the_old_export() {
    for trial in 8:po 8:xlsx 16:xlsx 64:xlsx; do
        file=de.${trial#*:}
        echo old >"$file"
        (
            trap '' XFSZ
            ulimit -f "${trial%:*}"
            run 1 wilco locale export de "$SOURCE/examples/lookout" -o "$file" --force
        )
        equal "$(cat "$file")" old
    done
}

a_stray_element_does_not_reach_into_an_earlier_unit() {
    write_story
    {
        echo "<xliff version='2.0' trgLang='de'><file><unit id='2743'>"
        echo "<originalData><data id='d1'>x</data></originalData></unit>"
        yes "<unit id='where'><segment><target>Wo?<data/></target></segment></unit>" | head -n 99
        echo "</file></xliff>"
    } >de.xlf
    run 0 wilco locale import de.xlf
    contains stdout "1 added"
}

a_file_too_large_to_read_is_not_replaced() {
    write_story
    truncate -s 1G de.csv
    run 1 wilco locale export de -o de.csv
    contains stderr "cannot be read"
}

# The import waits on its settings, a pipe, between reading the sheet and planning.
a_file_that_shrinks_during_its_import_is_refused() {
    write_story
    cp locale/de.po before.po
    { printf 'id,de\n' && yes '2743,Ich höre.' | head -n 100000; } >de.csv
    mkfifo wilco.json
    background sh -c 'exec 3>wilco.json && : >de.csv && echo "{}" >&3'
    run 1 wilco locale import de.csv
    contains stderr "de.csv changed while it was read"
    cmp locale/de.po before.po
}

keeping_a_translation_stamps_the_story() {
    write_story
    echo '    Abel: Look nort.' >>story.wilco
    cp story.wilco before.txt
    run 0 wilco locale export de --search nort --format csv
    contains stderr "wilco stamp"
    printf 'id,de\n%s,Nach Norden.\n' "$(tail -n 1 stdout | cut -d , -f 1)" >de.csv
    run 0 wilco locale import de.csv --dry-run
    cmp story.wilco before.txt
    run 0 wilco locale import de.csv
    contains stderr "Stamped"
    sed -i 's/nort/north/' story.wilco
    run 0 wilco lines --state de:stale
    contains stdout "Look north."
    for command in update "add fr"; do
        echo "    Abel: Before $command." >>story.wilco
        # shellcheck disable=SC2086
        run 0 wilco locale $command
        run 0 wilco stamp --check
    done
}

a_dry_run_shows_the_changes_and_writes_nothing() {
    write_story
    cp locale/de.po before.po
    printf 'id,translation\n2743,Ich höre.\n' >story.de.csv
    run 0 wilco locale import story.de.csv --dry-run
    contains stdout "Ich höre."
    contains stdout "nothing written: 1 added"
    cmp locale/de.po before.po
}

fixing_a_typo_keeps_the_translation() {
    write_story
    translate
    sed 's/Go ahead\./Go ahead!/' story.wilco >edited && mv edited story.wilco
    run 0 wilco locale update
    contains stdout "0 new, 1 stale"
    contains locale/de.po "#. the source now reads: Go ahead!"
    run 1 wilco locale check --strict
    contains stderr stale-source
    run 0 wilco locale approve de --state stale
    run 0 wilco locale check --strict
    run 0 wilco lines --lang de --state approved
    contains stdout "Ich höre."
}

a_broken_draft_is_not_approved() {
    write_story
    printf 'id,de\n2743,Ich {höre.\nwhere,Wo?\n' >sheet.csv
    run 0 wilco locale import sheet.csv --draft
    run 0 wilco locale approve de --state draft
    contains stdout "approved 1 translation."
    contains stderr '`2743` is not approved'
}

a_deleted_line_keeps_its_translation_for_when_it_returns() {
    write_story
    translate
    cp locale/de.po before.po
    cp story.wilco whole
    grep -v id:where whole >story.wilco
    run 0 wilco locale update
    contains locale/de.po '#~ msgstr "=Wo?"'
    cp whole story.wilco
    run 0 wilco locale update
    cmp locale/de.po before.po
}

a_story_with_errors_or_a_damaged_file_is_left_alone() {
    write_story
    translate
    echo 'msgstr "stray' >>locale/de.po
    cp locale/de.po before.po
    run 1 wilco locale update
    run 1 wilco locale check
    run 1 wilco locale export --kind name -o locale/de.po
    echo 'no such statement' >>story.wilco
    run 1 wilco locale update
    cmp locale/de.po before.po
}

only_a_real_other_language_can_be_added() {
    write_story
    for language in en pseudo-wide ../../de German; do
        run 1 wilco locale add "$language"
    done
    run 2 wilco locale add ""
    equal "$(ls locale)" de.po
    run 1 wilco locale check pseudo-wide
    contains stderr "always exists"
    run 0 wilco locale add ru,it
    run 0 wilco locale export ru,de,ru --format godot
    equal "$(head -n 1 stdout)" keys,en,ru,de
}

an_export_gives_each_line_its_context() {
    write_story
    for format in po xliff12 xliff20 csv unity; do
        run 0 wilco locale export --format "$format"
        for context in Abel yawning "He has just woken." "Abel: =Where?"; do
            contains stdout "$context"
        done
    done
    run 0 wilco locale export --format godot --search ahead
    equal "$(cat stdout)" "$(printf 'keys,en,de\n2743,Go ahead.,')"
}

gettext_accepts_our_files() {
    write_story
    translate
    sed 's/Go ahead\./Go on./; /id:where/d' story.wilco >edited && mv edited story.wilco
    run 0 wilco locale update
    run 0 wilco locale export de -o out.po
    for file in locale/de.po out.po "$SOURCE"/examples/*/locale/*.po; do
        run 0 msgfmt --check -o checked.mo "$file"
    done
    msgcat --width=20 out.po >wrapped.po
    run 0 wilco locale import wrapped.po
    contains stdout "Imported: 2 unchanged"
}

the_example_is_wholly_translated() {
    run 0 wilco locale check --strict "$SOURCE/examples/lookout"
    contains stdout "2 translations"
    run 0 wilco locale export ru "$SOURCE/examples/lookout" --format xliff20
    mv stdout long.xlf
    run 0 wilco locale import long.xlf "$SOURCE/examples/lookout" --dry-run
    contains stdout " unchanged, 0 without"
    run 0 wilco lines --state todo "$SOURCE/examples/lookout"
    equal "$(cat stdout)" "0 lines, 0 words."
}

run_tests \
    an_output_never_replaces_work \
    an_engines_table_is_replaced_unless_it_was_typed_in \
    a_state_a_comment_or_a_broken_sheet_is_work_too \
    an_imported_file_is_kept_if_the_story_goes_back \
    a_full_disk_leaves_the_old_export \
    a_stray_element_does_not_reach_into_an_earlier_unit \
    a_file_too_large_to_read_is_not_replaced \
    a_file_that_shrinks_during_its_import_is_refused \
    keeping_a_translation_stamps_the_story \
    lines_are_listed_searched_and_summed \
    a_dry_run_shows_the_changes_and_writes_nothing \
    fixing_a_typo_keeps_the_translation \
    a_broken_draft_is_not_approved \
    a_deleted_line_keeps_its_translation_for_when_it_returns \
    a_story_with_errors_or_a_damaged_file_is_left_alone \
    only_a_real_other_language_can_be_added \
    an_export_gives_each_line_its_context \
    gettext_accepts_our_files \
    the_example_is_wholly_translated
