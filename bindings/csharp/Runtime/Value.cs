// A story's value. Bools, numbers, strings and entities convert to one by themselves.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Wilco
{
    public readonly struct Value
    {
        public readonly StoryType Type;
        /// <summary>A number, a bool as 0 or 1, or an enum value's position.</summary>
        public readonly double Number;
        public readonly Entity Entity;
        /// <summary>A text, or an enum value as scripts write it; otherwise null.</summary>
        public readonly string Text;

        public bool IsTrue => Number != 0;

        Value(StoryType type, double number = 0, Entity entity = Entity.None, string text = null)
        {
            Type = type;
            Number = number;
            Entity = entity;
            Text = text;
        }

        public static Value Enum(string name) => new Value(StoryType.Enum, text: name);

        public static implicit operator Value(bool value) => new Value(StoryType.Bool, value ? 1 : 0);

        public static implicit operator Value(double value) => new Value(StoryType.Number, value);

        // Without this, the literal 0 could as well be an Entity.
        public static implicit operator Value(int value) => new Value(StoryType.Number, value);

        public static implicit operator Value(string value) => new Value(StoryType.Text, text: value ?? "");

        public static implicit operator Value(Entity value) => new Value(StoryType.Entity, entity: value);

        public override string ToString()
        {
            switch (Type)
            {
                case StoryType.Bool: return IsTrue ? "true" : "false";
                case StoryType.Number: return Number.ToString(CultureInfo.InvariantCulture);
                case StoryType.Entity: return Entity.ToString();
                default: return Text ?? "";
            }
        }

        internal static unsafe Value From(Native.Value* value)
        {
            string text = value->Type == StoryType.Text ? Native.Decode(value->Text)
                : value->Type == StoryType.Enum ? Native.Decode(value->Name) : null;
            return new Value(value->Type, value->Number, (Entity)value->Entity, text);
        }
    }

    // Holds the strings of values on their way to the runtime, until it is next cleared.
    sealed unsafe class Strings
    {
        readonly List<IntPtr> held = new List<IntPtr>();

        public Native.Value Convert(Value value)
        {
            byte* text = value.Text == null ? null : (byte*)Hold(Native.Encode(value.Text));
            return new Native.Value
            {
                Type = value.Type,
                Number = value.Number,
                Entity = (ulong)value.Entity,
                Text = value.Type == StoryType.Text ? text : null,
                Name = value.Type == StoryType.Enum ? text : null,
            };
        }

        public void Clear()
        {
            held.ForEach(Free);
            held.Clear();
        }

        static readonly Action<IntPtr> Free = Marshal.FreeHGlobal;

        IntPtr Hold(byte[] bytes)
        {
            held.Add(Opened.Copy(bytes));
            return held[held.Count - 1];
        }
    }
}
