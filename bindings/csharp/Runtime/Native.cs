// The structs and functions of wilco.h. All are blittable, so no call marshals or allocates.
using System;
using System.Runtime.InteropServices;
using System.Text;

#pragma warning disable 649 // The runtime fills these fields.

namespace Wilco
{
    // IL2CPP knows this attribute by its name alone, so the package needs no engine reference.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "libwilco";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public struct Value
        {
            public StoryType Type;
            public int Reserved;
            public double Number;
            public ulong Entity;
            public byte* Text, Name, Phrase;
        }

        public struct Languages
        {
            public IntPtr Text, Fallback, Voice;
        }

        public struct Options
        {
            public uint Size;
            public Pace Pace;
            public ulong Seed;
            public uint ReadingSpeed, Reserved;
            public Capacity Capacity;
            public Languages Languages;
            public IntPtr Allocate, Release, AllocatorContext, Query, QueryContext;
        }

        public struct Info
        {
            public int Sort, Type;
            public uint Flags, PartCount, Kind, Reserved;
            public ulong Talk, User;
            public byte* Name, Text;
        }

        public struct Event
        {
            public uint Name, ArgumentCount;
            public ulong Sender, Target;
            public Value* Arguments;
        }

        public struct Choice
        {
            public byte* Id, Text, Tags;
            public int Enabled, Reserved;
        }

        public struct Output
        {
            public OutputKind Kind;
            public int Reason;
            public uint Name, Count;
            public ulong Talk, Line, Menu, Action, Entity, Target, User;
            public long Duration;
            public uint FileLine, Reserved;
            public byte* Id, Label, Text, Tags, Direction, Asset, File;
            public ulong* Participants;
            public Choice* Choices;
            public Value* Values;
        }

        [UnmanagedFunctionPointer(C)]
        public delegate void Query(IntPtr context, IntPtr world, uint query, Value* arguments,
                                   uint count, Value* answer);

        public static string Decode(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return length == 0 ? "" : Encoding.UTF8.GetString(text, length);
        }

        public static byte[] Encode(string text)
        {
            if (text.IndexOf('\0') >= 0)
            {
                throw new WilcoException(Result.Invalid, "a text cannot hold the character U+0000");
            }
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static void Check(Result result, IntPtr world = default(IntPtr))
        {
            if (result != Result.Ok)
            {
                string detail = world == IntPtr.Zero ? "" : Decode(wilco_error(world));
                throw new WilcoException(result, detail != "" ? detail : Decode(wilco_result_text(result)));
            }
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* wilco_result_text(Result result);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* wilco_error(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_pack_open(IntPtr bytes, IntPtr size, void* allocator, IntPtr* pack);

        [DllImport(Library, CallingConvention = C)]
        public static extern void wilco_pack_close(IntPtr pack);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_language_open(IntPtr bytes, IntPtr size, void* allocator, IntPtr* language);

        [DllImport(Library, CallingConvention = C)]
        public static extern void wilco_language_close(IntPtr language);

        [DllImport(Library, CallingConvention = C)]
        public static extern byte* wilco_language_code(IntPtr language);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_create(IntPtr pack, Options* options, IntPtr* world);

        [DllImport(Library, CallingConvention = C)]
        public static extern void wilco_destroy(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_reserve(IntPtr world, Capacity* capacity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_set_languages(IntPtr world, Languages* languages);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint wilco_find(IntPtr world, Sort sort, byte[] name);

        [DllImport(Library, CallingConvention = C)]
        public static extern ulong wilco_find_entity(IntPtr world, byte[] name);

        [DllImport(Library, CallingConvention = C)]
        public static extern Info* wilco_describe_entity(IntPtr world, ulong entity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_arrive(IntPtr world, byte[] name, uint kind, ulong* entity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_leave(IntPtr world, ulong entity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_forget(IntPtr world, ulong entity);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_get(IntPtr world, uint fact, ulong entity, Value* value);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_set(IntPtr world, uint fact, ulong entity, Value* value);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_evaluate(IntPtr world, byte[] expression, Value* value);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_watch(IntPtr world, uint name, int on);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_raise(IntPtr world, Event* raised);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_peek(IntPtr world, Event* raised, byte** caption);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_update(IntPtr world, long elapsed);

        [DllImport(Library, CallingConvention = C)]
        public static extern long wilco_next_timer(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_finish(IntPtr world, ulong line);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_cue(IntPtr world, ulong line, byte[] name);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_choose(IntPtr world, ulong menu, uint index, ulong who);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_interrupt(IntPtr world, ulong talk);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_action_done(IntPtr world, ulong action);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_action_failed(IntPtr world, ulong action);

        [DllImport(Library, CallingConvention = C)]
        public static extern Output* wilco_poll(IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_save(IntPtr world, byte* buffer, IntPtr capacity, IntPtr* size);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_load(IntPtr world, byte[] save, IntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern Result wilco_reload(IntPtr world, IntPtr pack, Languages* languages);
    }
}
