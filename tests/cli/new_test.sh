# wilco new.
. "$(dirname "$0")/../support/support.sh"

a_new_story_is_sound_and_passes_its_test() {
    run 0 wilco new 'my story'
    contains stdout "wilco play 'my story'"
    run 0 wilco check 'my story' --strict
    run 0 wilco test 'my story'
    echo 'Keeper: Not said.' >>'my story/tests/welcome.play'
    run 1 wilco test 'my story'
}

git_ignores_what_is_built_and_merges_ids() {
    run 0 wilco new story
    git init -q story
    (cd story && wilco build >../built)
    equal "$(git -C story check-ignore --stdin <built)" "$(cat built)"
    equal "$(git -C story check-attr merge wilco.ids)" 'wilco.ids: merge: union'
}

nothing_that_is_there_is_lost() {
    mkdir game
    printf 'bin/' >game/.gitignore
    run 0 wilco new game
    equal "$(head -n 1 game/.gitignore)" bin/
    contains game/.gitignore '*.pack'
    echo '// mine' >game/story.wilco
    run 1 wilco new game
    contains stderr 'game/story.wilco exists already'
    equal "$(cat game/story.wilco)" '// mine'
}

run_tests a_new_story_is_sound_and_passes_its_test git_ignores_what_is_built_and_merges_ids \
    nothing_that_is_there_is_lost
