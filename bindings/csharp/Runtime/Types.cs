// The enumerations, options and errors of the interface. wilco.h says what each one means.
using System;

namespace Wilco
{
    public enum Result { Ok, Invalid, Unknown, WrongType, Stale, Refused, Full, NoMemory, Damaged, TooNew }

    public enum Sort { Event = 1, Fact, EntityFact, Command, Query, Action, Kind }

    public enum StoryType { Nothing, Bool, Number, Text, Entity, Enum }

    public enum Pace { Timed, Game, Untimed }

    public enum Reason { Normal, Cut, Suspended, Resumed, TimedOut, Replaced }

    public enum OutputKind
    {
        TalkStarted = 1, TalkJoined, TalkEnded, LineStarted, LineEnded, MenuOpened, MenuClosed,
        Command, ActionStarted, ActionDropped, EventHeard, FactChanged, Problem
    }

    /// <summary>An event, fact, command, query, action or kind of one world.</summary>
    public enum Name : uint { None }

    // Handles are enumerations, which compare, hash and switch without garbage, but do not mix.
    public enum Entity : ulong { None }

    public enum Talk : ulong { None }

    public enum Line : ulong { None }

    public enum Menu : ulong { None }

    public enum StoryAction : ulong { None }

    /// <summary>How much a world can hold. Zero means what the story needs.</summary>
    public unsafe struct Capacity
    {
        public uint Entities, Talks, Events, Timers, TextBytes, OutputBytes;
        fixed uint reserved[2];
    }

    public sealed class WorldOptions
    {
        public Pace Pace;
        public ulong Seed;
        public uint ReadingSpeed;
        public Capacity Capacity;
        public Language Text, Fallback, Voice;
    }

    /// <summary>Answers a query. It may read the world, and must not keep the array.</summary>
    public delegate Value Query(Value[] arguments);

    public sealed class WilcoException : Exception
    {
        public Result Result { get; }

        public WilcoException(Result result, string message) : base(message)
        {
            Result = result;
        }
    }
}
