// Which parts of a story something that the game can raise leads to.
//
// It follows jumps, raises, offers and plans, and takes every test as passable. So what it leaves
// out can never play, while what it includes may still be shut off by its facts.
#ifndef WILCO_STORY_REACH_H
#define WILCO_STORY_REACH_H

#include "story/story.h"

typedef struct Reach Reach;

// Starts from the game's events, `when` rules and goals. The event that a reader adds to start a
// conversation by name is the game's only if a script declares it. The story may have errors.
Reach *reach_find(Arena *arena, const Story *story);

// The same, but supposing that the game raises every event that a reader added.
Reach *reach_find_hopefully(Arena *arena, const Story *story);

// For a node with a line of its own: a rule, conversation, node, task, story, statement or choice.
// A line counts if it is reached where it stands, or through a `reuse`.
bool reach_includes(const Reach *reach, const Node *node);

// Whether the game, or a statement that is reached, raises or offers the event.
bool reach_includes_event(const Reach *reach, const Symbol *event);

#endif
