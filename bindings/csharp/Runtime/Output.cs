// What a world reports. wilco.h lists the fields that each kind fills; no field is null.
using System;

namespace Wilco
{
    public sealed class Choice
    {
        public readonly string Id, Text;
        public readonly string[] Tags;
        public readonly bool Enabled;

        internal unsafe Choice(Native.Choice* choice)
        {
            Id = Native.Decode(choice->Id);
            Text = Native.Decode(choice->Text);
            Tags = Output.Words(choice->Tags);
            Enabled = choice->Enabled != 0;
        }
    }

    /// <summary>A copy, which the game may keep.</summary>
    public sealed class Output
    {
        public readonly OutputKind Kind;
        public readonly Reason Reason;
        public readonly Name Name;
        public readonly Talk Talk;
        public readonly Line Line;
        public readonly Menu Menu;
        public readonly StoryAction Action;
        public readonly Entity Entity, Target;
        /// <summary>In seconds.</summary>
        public readonly double Duration;
        public readonly int FileLine;
        public readonly string Id, Label, Text, Direction, Asset, File;
        public readonly string[] Tags;
        public readonly Entity[] Participants;
        public readonly Choice[] Choices;
        public readonly Value[] Values;

        internal unsafe Output(Native.Output* output)
        {
            Kind = output->Kind;
            Reason = Kind == OutputKind.Problem ? Reason.Normal : (Reason)output->Reason;
            Name = (Name)output->Name;
            Talk = (Talk)output->Talk;
            Line = (Line)output->Line;
            Menu = (Menu)output->Menu;
            Action = (StoryAction)output->Action;
            Entity = (Entity)output->Entity;
            Target = (Entity)output->Target;
            Duration = output->Duration / 1e6;
            FileLine = (int)output->FileLine;
            Id = Native.Decode(output->Id);
            Label = Native.Decode(output->Label);
            Text = Native.Decode(output->Text);
            Direction = Native.Decode(output->Direction);
            Asset = Native.Decode(output->Asset);
            File = Native.Decode(output->File);
            Tags = Words(output->Tags);
            Participants = Room<Entity>(output->Participants, output->Count);
            for (int i = 0; i < Participants.Length; i++)
            {
                Participants[i] = (Entity)output->Participants[i];
            }
            Choices = Room<Choice>(output->Choices, output->Count);
            for (int i = 0; i < Choices.Length; i++)
            {
                Choices[i] = new Choice(output->Choices + i);
            }
            Values = Room<Value>(output->Values, output->Count);
            for (int i = 0; i < Values.Length; i++)
            {
                Values[i] = Value.From(output->Values + i);
            }
        }

        static unsafe T[] Room<T>(void* items, uint count) => items == null ? Array.Empty<T>() : new T[count];

        internal static unsafe string[] Words(byte* text) =>
            *text == 0 ? Array.Empty<string>() : Native.Decode(text).Split(' ');
    }
}
