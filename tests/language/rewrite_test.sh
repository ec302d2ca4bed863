# `wilco stamp` and `wilco fmt`, on files as people save them.
. "$(dirname "$0")/../support/support.sh"

write_story() {
    mkdir -p story
    printf 'cast Abel\nevent Use\n\non Use\n    Abel: One.\n\n\n\n\non Use [once]\n    Abel: Two.\n' \
        >story/main.wilco
}

# id_of TEXT
id_of() {
    sed -n "s/.*$1 #id:\\([a-z0-9]*\\).*/\\1/p" story/main.wilco
}

stamping_adds_ids_and_nothing_else() {
    printf 'cast  Abel // 🙂\r\nevent Use\r\non Use [ once ]  // why\r\n\tAbel:  Hé 🙂 #a  \r\n\tpick\r\n\t\tend' >plain
    for encoding in UTF-8 UTF-16; do
        mkdir "$encoding"
        iconv -f UTF-8 -t "$encoding" plain >"$encoding"/main.wilco
        run 1 wilco stamp --check "$encoding"
        contains stderr "main.wilco:4:2: error: this line has no id yet [unstamped]"
        [ ! -e "$encoding"/wilco.ids ]
        run 0 wilco stamp "$encoding"
        contains stdout "Stamped 3 ids."
        iconv -f "$encoding" -t UTF-8 "$encoding"/main.wilco |
            sed -E 's/ #id:\w{8}//; s/, id \w{8}//; s/ \[id \w{8}\]//' | cmp - plain
        cp -r "$encoding" before
        run 0 wilco stamp "$encoding"
        diff -r before "$encoding"
        run 0 wilco stamp --check "$encoding"
        rm -r before
    done
}

a_pasted_line_gets_a_new_id() {
    write_story
    run 0 wilco stamp story
    id=$(id_of Two.)
    sed -i "s/.*One.*/&\\n    Abel: Three. #id:$id/" story/main.wilco
    run 1 wilco stamp --check story
    contains stderr "[duplicate-id]"
    run 0 wilco stamp story
    contains stdout "the copy of $id is now $(id_of Three.)"
    equal "$(id_of Two.)" "$id"
    run 0 wilco stamp --check story
}

a_deleted_id_never_comes_back() {
    write_story
    run 0 wilco stamp story
    id=$(id_of One.)
    write_story
    run 0 wilco stamp story
    lacks story/main.wilco "$id"
    contains story/wilco.ids "$id"
}

rewording_keeps_the_id_and_passes_the_check() {
    write_story
    run 0 wilco stamp story
    id=$(id_of One.)
    sed -i 's/One\./Uno./' story/main.wilco
    run 0 wilco stamp --check story
    run 0 wilco stamp story
    equal "$(id_of Uno.)" "$id"
    equal "$(grep -c "^$id " story/wilco.ids)" 1
}

# merge_branches_that_add TEXT TEXT: one branch adds a line after One, the other after Two.
merge_branches_that_add() {
    write_story
    echo 'wilco.ids merge=union' >story/.gitattributes
    git() { command git -C story -c user.name=Test -c user.email=test@example.com "$@"; }
    commit_line_after() {
        sed -i "s/.*$1.*/&\\n    Abel: $2/" story/main.wilco
        run 0 wilco stamp story
        git add -A
        git commit -qm "$1"
    }
    git init -qb main
    commit_line_after Nothing ''
    git checkout -qb other
    commit_line_after One "$1"
    git checkout -q main
    commit_line_after Two "$2"
    git merge -q other -m Merge
}

branches_that_stamp_the_same_words_still_build() {
    merge_branches_that_add No. No.
    run 0 wilco check story
    contains stderr "[stamped-twice]"
    run 1 wilco stamp --check story
    run 0 wilco lines story --format json
    grep -o '"id": *"[^"]*"' stdout >before
    run 0 wilco stamp story
    lacks stderr warning
    run 0 wilco stamp --check story
    run 0 wilco lines story --format json
    grep -o '"id": *"[^"]*"' stdout | cmp before -
    # From now on a second use of either id is a paste.
    sed -i '/No\./p' story/main.wilco
    run 1 wilco check story
    lacks stderr "[stamped-twice]"
}

branches_merge_without_a_clash() {
    merge_branches_that_add Yes. No.
    run 0 wilco stamp --check story
    equal "$(grep -c ' line ' story/wilco.ids)" 4
}

errors_stop_a_stamp() {
    write_story
    cp story/main.wilco before
    for ledger in 'not an entry' '# wilco ids 2'; do
        echo "$ledger" >story/wilco.ids
        run 1 wilco stamp story
        contains stderr "[bad-ledger]"
    done
    rm story/wilco.ids
    printf 'on Use\n    Able: Hi.\n' >story/other.wilco
    run 1 wilco stamp story
    cmp before story/main.wilco
    [ ! -e story/wilco.ids ]
}

fmt_keeps_comments_line_ends_and_encoding() {
    printf '// Hé\r\non  Use // why\r\n\t/// softly\r\n\tAbel:   Hé.\r\n' | iconv -f UTF-8 -t UTF-16 >a.wilco
    printf '// Hé\r\non Use // why\r\n    /// softly\r\n    Abel: Hé.\r\n' | iconv -f UTF-8 -t UTF-16 >tidy
    run 1 wilco fmt --check
    contains stderr "a.wilco:2:4: error: this script is not formatted"
    run 0 wilco fmt
    cmp a.wilco tidy
    run 0 wilco fmt --check a.wilco
}

fmt_leaves_a_broken_script_alone() {
    printf 'on  Use\n  just prose\n' | tee before >a.wilco
    printf 'on  Use\n' >b.wilco
    run 1 wilco fmt
    contains stderr "[not-a-line]"
    cmp before a.wilco
    equal "$(cat b.wilco)" "on Use"
    run 1 wilco fmt missing.wilco
}

run_tests stamping_adds_ids_and_nothing_else a_pasted_line_gets_a_new_id \
    a_deleted_id_never_comes_back rewording_keeps_the_id_and_passes_the_check \
    branches_that_stamp_the_same_words_still_build \
    branches_merge_without_a_clash errors_stop_a_stamp fmt_keeps_comments_line_ends_and_encoding \
    fmt_leaves_a_broken_script_alone
