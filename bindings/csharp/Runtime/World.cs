// One playthrough. Each method is the call of the same name in wilco.h, with times in seconds.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Wilco.Native;

namespace Wilco
{
    /// <summary>It belongs to one thread at a time, and must be disposed of.</summary>
    public sealed unsafe class World : IDisposable
    {
        const int MostArguments = 255;

        // Ahead-of-time compilers can call back only into a static method.
        static readonly Native.Query OnQuery = AnswerQuery;

        IntPtr world;
        GCHandle self;
        readonly List<Opened> held = new List<Opened>();
        readonly List<Opened> retired = new List<Opened>(); // Unpolled outputs may point into these.
        Pack pack;
        readonly Strings given = new Strings();
        readonly Dictionary<uint, Answerer> answerers = new Dictionary<uint, Answerer>();
        ExceptionDispatchInfo thrown; // By a query. It must not unwind through the runtime.
        int answering;

        sealed class Answerer
        {
            public Query Ask;
            public Value[] Arguments = Array.Empty<Value>();
            public readonly Strings Answer = new Strings();
        }

        public World(Pack pack, WorldOptions options)
        {
            self = GCHandle.Alloc(this);
            try
            {
                Use(pack, options.Text, options.Fallback, options.Voice, (story, languages) =>
                {
                    IntPtr created;
                    var all = new Options
                    {
                        Size = (uint)sizeof(Options),
                        Pace = options.Pace,
                        Seed = options.Seed,
                        ReadingSpeed = options.ReadingSpeed,
                        Capacity = options.Capacity,
                        Languages = *languages,
                        Query = Marshal.GetFunctionPointerForDelegate(OnQuery),
                        QueryContext = GCHandle.ToIntPtr(self),
                    };
                    Check(wilco_create(story, &all, &created));
                    world = created;
                    return Result.Ok;
                });
            }
            catch
            {
                self.Free();
                throw;
            }
        }

        public void Dispose()
        {
            if (answering > 0)
            {
                throw new WilcoException(Result.Invalid, "a query cannot dispose of its world");
            }
            if (world == IntPtr.Zero)
            {
                return;
            }
            wilco_destroy(world);
            world = IntPtr.Zero;
            self.Free();
            Release(held);
            Release(retired);
            given.Clear();
            foreach (Answerer answerer in answerers.Values)
            {
                answerer.Answer.Clear();
            }
        }

        // ---- Names and entities ----

        /// <summary>Look a name up once; its handle lasts through loads and reloads.</summary>
        public Name Find(Sort sort, string name) =>
            (Name)Known(wilco_find(Handle, sort, Encode(name)), sort.ToString(), name);

        public Entity FindEntity(string name) =>
            (Entity)Known(wilco_find_entity(Handle, Encode(name)), "Entity", name);

        /// <summary>As scripts write it; null for none, or for a member that is forgotten.</summary>
        public string NameOf(Entity entity)
        {
            Info* info = wilco_describe_entity(Handle, (ulong)entity);
            return info == null ? null : Decode(info->Name);
        }

        public Entity Arrive(string name, Name kind = Name.None)
        {
            ulong entity;
            Done(wilco_arrive(Handle, Encode(name), (uint)kind, &entity));
            return (Entity)entity;
        }

        public void Leave(Entity entity) => Done(wilco_leave(Handle, (ulong)entity));

        public void Forget(Entity entity) => Done(wilco_forget(Handle, (ulong)entity));

        // ---- Facts and queries ----

        public Value Get(Name fact, Entity entity = Entity.None)
        {
            Native.Value value;
            Done(wilco_get(Handle, (uint)fact, (ulong)entity, &value));
            return Value.From(&value);
        }

        public void Set(Name fact, Value value, Entity entity = Entity.None)
        {
            Native.Value converted = Given().Convert(value);
            Done(wilco_set(Handle, (uint)fact, (ulong)entity, &converted));
        }

        public Value Evaluate(string expression)
        {
            Native.Value value;
            Done(wilco_evaluate(Handle, Encode(expression), &value));
            return Value.From(&value);
        }

        public void Watch(Name name, bool on = true) => Done(wilco_watch(Handle, (uint)name, on ? 1 : 0));

        /// <summary>What it throws comes out of the call that led to the question.</summary>
        public void Answer(string query, Query ask)
        {
            uint name = (uint)Find(Sort.Query, query);
            if (!answerers.ContainsKey(name))
            {
                answerers[name] = new Answerer();
            }
            answerers[name].Ask = ask;
        }

        // ---- Inputs ----

        public void Raise(Name name, Entity from = Entity.None, Entity to = Entity.None, params Value[] arguments)
        {
            Native.Value* values = stackalloc Native.Value[Count(arguments)];
            Event raised = MakeEvent(name, from, to, arguments, values);
            Done(wilco_raise(Handle, &raised));
        }

        /// <summary>The winner's caption, or null if no rule would answer.</summary>
        public string Peek(Name name, Entity from = Entity.None, Entity to = Entity.None, params Value[] arguments)
        {
            Native.Value* values = stackalloc Native.Value[Count(arguments)];
            Event raised = MakeEvent(name, from, to, arguments, values);
            byte* caption;
            Done(wilco_peek(Handle, &raised, &caption));
            return caption == null ? null : Decode(caption);
        }

        public void Update(double seconds) => Done(wilco_update(Handle, checked((long)Math.Round(seconds * 1e6))));

        /// <summary>Seconds until a timer is due, or null.</summary>
        public double? NextTimer
        {
            get
            {
                long time = wilco_next_timer(Handle);
                return time < 0 ? (double?)null : time / 1e6;
            }
        }

        // These return false for a report that came too late, or a choice that the story refuses.

        public bool Finish(Line line) => Reported(wilco_finish(Handle, (ulong)line));

        public bool Cue(Line line, string name) => Reported(wilco_cue(Handle, (ulong)line, Encode(name)));

        public bool Choose(Menu menu, int index, Entity who = Entity.None) =>
            Reported(wilco_choose(Handle, (ulong)menu, (uint)index, (ulong)who));

        public bool Interrupt(Talk talk) => Reported(wilco_interrupt(Handle, (ulong)talk));

        public bool ActionDone(StoryAction action) => Reported(wilco_action_done(Handle, (ulong)action));

        public bool ActionFailed(StoryAction action) => Reported(wilco_action_failed(Handle, (ulong)action));

        /// <summary>Takes the next output. When there is none, it makes no garbage.</summary>
        public bool Poll(out Output output)
        {
            Native.Output* next = wilco_poll(Handle);
            output = next == null ? null : new Output(next);
            if (output == null && answering == 0)
            {
                Release(retired);
                Done(Result.Ok);
            }
            return output != null;
        }

        // ---- Saves, languages and reloads ----

        public void Reserve(Capacity capacity) => Done(wilco_reserve(Handle, &capacity));

        public byte[] Save()
        {
            IntPtr size = IntPtr.Zero;
            wilco_save(Handle, null, IntPtr.Zero, &size);
            var save = new byte[(int)size];
            fixed (byte* buffer = save)
            {
                Done(wilco_save(Handle, buffer, size, &size));
            }
            return save;
        }

        public void Load(byte[] save) => Done(wilco_load(Handle, save, (IntPtr)save.Length));

        public void SetLanguages(Language text, Language fallback = null, Language voice = null) =>
            Use(pack, text, fallback, voice, (story, languages) => wilco_set_languages(Handle, languages));

        public void Reload(Pack newPack, Language text, Language fallback = null, Language voice = null) =>
            Use(newPack, text, fallback, voice, (story, languages) => wilco_reload(Handle, story, languages));

        delegate Result Change(IntPtr story, Languages* languages);

        void Use(Pack newPack, Language text, Language fallback, Language voice, Change change)
        {
            var taken = new List<Opened>();
            try
            {
                var languages = new Languages
                {
                    Text = Take(text, taken),
                    Fallback = Take(fallback, taken),
                    Voice = Take(voice, taken),
                };
                Check(change(Take(newPack, taken), &languages), world);
            }
            catch
            {
                Release(taken);
                throw;
            }
            pack = newPack;
            retired.AddRange(held);
            held.Clear();
            held.AddRange(taken);
            Done(Result.Ok);
        }

        static IntPtr Take(Opened opened, List<Opened> taken)
        {
            if (opened == null)
            {
                return IntPtr.Zero;
            }
            bool added = false;
            opened.DangerousAddRef(ref added);
            taken.Add(opened);
            return opened.DangerousGetHandle();
        }

        static void Release(List<Opened> all)
        {
            foreach (Opened opened in all)
            {
                opened.DangerousRelease();
            }
            all.Clear();
        }

        // ---- Calling the runtime ----

        IntPtr Handle => world != IntPtr.Zero ? world : throw new ObjectDisposedException(nameof(World));

        // Inside a query, the strings of the input that led to it are still in use.
        Strings Given()
        {
            if (answering == 0)
            {
                given.Clear();
            }
            return given;
        }

        static int Count(Value[] arguments) => arguments.Length <= MostArguments
            ? arguments.Length
            : throw new WilcoException(Result.Invalid, "no event has so many parameters");

        Event MakeEvent(Name name, Entity from, Entity to, Value[] arguments, Native.Value* values)
        {
            Strings strings = Given();
            for (int i = 0; i < arguments.Length; i++)
            {
                values[i] = strings.Convert(arguments[i]);
            }
            return new Event
            {
                Name = (uint)name,
                ArgumentCount = (uint)arguments.Length,
                Sender = (ulong)from,
                Target = (ulong)to,
                Arguments = values,
            };
        }

        static ulong Known(ulong handle, string sort, string name) => handle != 0
            ? handle
            : throw new WilcoException(Result.Unknown, $"the story has no {sort} called {name}");

        void Done(Result result)
        {
            if (thrown != null && answering == 0)
            {
                ExceptionDispatchInfo error = thrown;
                thrown = null;
                error.Throw();
            }
            Check(result, world);
        }

        bool Reported(Result result)
        {
            Done(result == Result.Stale || result == Result.Refused ? Result.Ok : result);
            return result == Result.Ok;
        }

        [MonoPInvokeCallback(typeof(Native.Query))]
        static void AnswerQuery(IntPtr context, IntPtr world, uint query, Native.Value* arguments,
                                uint count, Native.Value* answer)
        {
            var self = (World)GCHandle.FromIntPtr(context).Target;
            if (!self.answerers.TryGetValue(query, out Answerer answerer))
            {
                return;
            }
            self.answering++;
            try
            {
                // The array is reused, unless a query further out may be reading it.
                bool fits = answerer.Arguments.Length == count && self.answering == 1;
                Value[] values = answerer.Arguments = fits ? answerer.Arguments : new Value[count];
                for (int i = 0; i < count; i++)
                {
                    values[i] = Value.From(arguments + i);
                }
                Value result = answerer.Ask(values);
                answerer.Answer.Clear();
                *answer = answerer.Answer.Convert(result);
            }
            catch (Exception error)
            {
                self.thrown = self.thrown ?? ExceptionDispatchInfo.Capture(error);
            }
            self.answering--;
        }
    }
}
