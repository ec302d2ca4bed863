# shellcheck shell=sh
# A small story for the tests of `play` and `test`.
write_bell() {
    cat >bell.wilco <<'STORY'
cast Ida [player]
cast Porter
fact tips = 0 // allow: never-read
event Ring
event Crash

on Ring
    caption Ring the bell
    Porter: One moment. #id:moment
    Porter: Which floor? #id:floor
    * Third #id:third
        set tips += 1
        Porter: Going up. #id:up
    * Roof #id:roof
        Porter: Mind the pigeons. #id:pigeons

on Crash [priority 1]
    Porter: The luggage! #id:luggage
STORY
}

# edit FILE SCRIPT: changes a file with sed, in one step.
edit() {
    sed "$2" "$1" >"$1.new"
    mv "$1.new" "$1"
}
