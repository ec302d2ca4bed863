# Lays transcripts out for runners that have the runtime but no compiler. Each gets a folder:
#
#   story.pack, story.text   its story, built; NAME.wilco.pack for each `reload NAME.wilco`
#   commands                 one to a line
#   expected                 the transcript, as `comparable` leaves it

# Drops what a transcript ignores, and the wording of problems.
comparable() {
    sed -e 's/^ *//' -e 's/ *$//' -e '/^$/d' -e '\|^//|d' -e 's/^? .*/?/' "$@"
}

story_of() {
    story=${1%.play}.wilco
    [ -f "$story" ] || story=$(dirname "$1")
    [ "${story##*/}" != tests ] || story=$(dirname "$story")
    echo "$story"
}

# lay_out_cases FOLDER TRANSCRIPT...: from the top of the repository.
lay_out_cases() {
    cases=$1
    shift
    for play; do
        folder=$cases/$(echo "${play%.play}" | tr / -)
        mkdir -p "$folder"
        comparable "$play" >"$folder/expected"
        sed -n 's/^> //p' "$play" >"$folder/commands"
        build_quietly "$(story_of "$play")" -o "$folder/story.pack"
        sed -n 's/^reload //p' "$folder/commands" | while read -r later; do
            build_quietly "$(dirname "$play")/$later" -o "$folder/$later.pack"
        done
    done
}

build_quietly() {
    said=$("$WILCO" build "$@" 2>&1) || { echo "$said" >&2 && return 1; }
}
