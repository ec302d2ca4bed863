// The story that most of the studio's tests start from.
#ifndef WILCO_TESTS_STUDIO_STORIES_H
#define WILCO_TESTS_STUDIO_STORIES_H

#define STORY_HEAD                                                                                 \
    "cast Nora [player]\ncast Abel\nfact cans = 0\nevent Radio\n\non Radio\n    goto Smoke\n\n"    \
    "conversation Smoke\n"
#define STORY_SMOKE "    Nora: There's smoke on the east ridge. #urgent #id:smoke\n"
#define STORY_COLOUR "    Abel (sitting up): What colour? #mood:low #id:colour\n"
#define STORY_MENU                                                                                 \
    "    * White. #id:white\n        Abel: Campers at the Café, probably. #id:campers\n"
#define STORY_TAIL "\nconversation Unused\n    Abel: 山火事だ。 Пожар! #id:fire\n"
#define STORY STORY_HEAD STORY_SMOKE STORY_COLOUR STORY_MENU STORY_TAIL

#define GERMAN_HEAD "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n"
#define GERMAN                                                                                     \
    GERMAN_HEAD "msgctxt \"colour\"\nmsgid \"What colour?\"\nmsgstr \"Welche Färbung?\"\n"

#endif
