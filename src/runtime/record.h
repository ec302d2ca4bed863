// The format of a flight recording, which the runtime writes and `wilco play --replay` reads.
//
// It must be readable wherever it was cut off, so it has no checksum. It is RECORDING_MAGIC, then
// in the varints and strings of container.h:
//
//   format, the pack's checksum (u64), pace, reading speed, the six sizes of wilco_capacity, the
//   codes of the text, fallback and voice languages, whether the story had started, the seed (u64),
//   the length of a save, the save, and then records until the end.
//
// To replay it, create a world with those options, load the save and give it each input. An entity
// is its name, or "" for none. A value is a SavedType and what that says.
#ifndef WILCO_RUNTIME_RECORD_H
#define WILCO_RUNTIME_RECORD_H

#define RECORDING_MAGIC "WILCOREC"

enum { RECORDING_FORMAT = 1 };

// How a value is written in saves and recordings.
typedef enum SavedType {
    SAVED_NOTHING = 0,
    SAVED_FALSE = 1,
    SAVED_TRUE = 2,
    SAVED_COUNT = 3,  // A varint: a small whole number that is not negative.
    SAVED_NUMBER = 4, // A u64: the bits of a double.
    SAVED_TEXT = 5,   // A string.
    SAVED_PHRASE = 6, // A string: its id.
    SAVED_ENTITY = 7, // A string: its name.
    SAVED_ENUM = 8    // A string: the value's name.
} SavedType;

// A line is its speaker, then which of that speaker's playing lines it is: 0 for the oldest.
typedef enum RecordKind {
    RECORD_START = 1,      // The first poll started the story.
    RECORD_RAISE = 2,      // event, sender, target, a count, that many values
    RECORD_UPDATE = 3,     // microseconds
    RECORD_SET = 4,        // fact, entity, value
    RECORD_ARRIVE = 5,     // entity, kind or ""
    RECORD_LEAVE = 6,      // entity
    RECORD_FORGET = 7,     // entity
    RECORD_FINISH = 8,     // line
    RECORD_CUE = 9,        // line, the cue's name
    RECORD_CHOOSE = 10,    // chooser, index from 0
    RECORD_INTERRUPT = 11, // a participant or "", then which talk it is, from 0: running ones
                           // oldest first, then suspended ones newest first
    RECORD_DONE = 12,      // actor
    RECORD_FAILED = 13,    // actor
    RECORD_SEED = 14,      // u64
    RECORD_ROLL = 15,      // id, value
    RECORD_LANGUAGES = 16, // the three codes
    RECORD_LOAD = 17,      // a length, a save
    RECORD_RESERVE = 18,   // the six sizes
    RECORD_ANSWER = 19     // query, a count, that many values, the answer. It follows the input, or
                           // the opening save, that asked it.
} RecordKind;

#endif
