// What the transcripts do not reach in the C# binding: types, mistakes, queries and garbage.
using System;
using System.IO;
using Wilco;

static class Interface
{
    static World world;

    static void Expect<T>(T actual, T expected)
    {
        if (!Equals(actual, expected))
        {
            throw new Exception($"got {actual}, not {expected}");
        }
    }

    static T Thrown<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception("nothing was thrown");
    }

    static Output Next(OutputKind kind)
    {
        Output found = null;
        while (world.Poll(out Output output))
        {
            found = found ?? (output.Kind == kind ? output : null);
        }
        return found;
    }

    static Value SetAndGet(string fact, Value value)
    {
        world.Set(world.Find(Sort.Fact, fact), value);
        return world.Get(world.Find(Sort.Fact, fact));
    }

    static void Values()
    {
        Expect(SetAndGet("coins", 0).Type, StoryType.Number);
        Expect(SetAndGet("coins", 2.5).Number, 2.5);
        Expect(SetAndGet("sign", "é🙂").Text, "é🙂");
        Expect(SetAndGet("tide", Value.Enum("high")).Number, 1);
        Expect(world.NameOf(SetAndGet("owner", world.FindEntity("Ann")).Entity), "Ann");
        Expect(Thrown<WilcoException>(() => SetAndGet("coins", "3")).Result, Result.WrongType);
        Expect(Thrown<WilcoException>(() => world.Find(Sort.Event, "Aks")).Result, Result.Unknown);
        Expect(Thrown<WilcoException>(() => world.Load(new byte[9])).Result, Result.Damaged);
        Expect(Thrown<WilcoException>(() => new Pack(new byte[9])).Result, Result.Damaged);
    }

    static void Queries()
    {
        world.Answer("price", who => world.NameOf(who[0].Entity).Length);
        world.Answer("motto", none => "Skål");
        world.Raise(world.Find(Sort.Event, "Ask"), world.Arrive("Zoë", world.Find(Sort.Kind, "Guest")));
        Output line = Next(OutputKind.LineStarted);
        Expect($"{line.Text}|{line.Direction}|{line.Tags[1]}", "That's 3. Skål|dryly|mood:low");
        Expect(world.Finish(line.Line) && !world.Finish(line.Line), true);
        world.Raise(world.Find(Sort.Event, "Tip"), Entity.None, Entity.None, 2, "soup");
        Expect(Next(OutputKind.LineStarted).Text, "2 for soup.");
        world.Answer("price", who => throw new TimeoutException());
        Thrown<TimeoutException>(() => world.Update(0.1));
    }

    static void Changes()
    {
        world.Answer("price", who => 0);
        world.Reserve(new Capacity { Talks = 50 });
        using (var accented = new Language(File.ReadAllBytes("inn.pseudo-accent.text")))
        {
            Expect(accented.Code, "pseudo-accent");
            world.SetLanguages(accented);
        }
        Output again = Next(OutputKind.LineStarted);
        Expect(again.Text.Contains("soup") && again.Text != "2 for soup.", true);
        Expect(world.Interrupt(again.Talk), true);
        Expect(Next(OutputKind.LineEnded).Reason, Reason.Cut);
        Entity guest = world.FindEntity("Zoë");
        world.Watch(world.Find(Sort.Event, "Tip"));
        world.Raise(world.Find(Sort.Event, "Tip"), guest);
        Expect(Next(OutputKind.EventHeard).Entity, guest);
        world.Forget(guest);
        Expect(world.NameOf(guest), null);
    }

    static long GarbageOf(Action frame)
    {
        for (int i = 0; i < 1000; i++)
        {
            frame(); // Until it is compiled, and the story is quiet.
        }
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; i++)
        {
            frame();
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void IdleFrames()
    {
        Name coins = world.Find(Sort.Fact, "coins");
        int asked = 0;
        world.Answer("price", who => asked++ % 2);
        Expect(GarbageOf(() =>
        {
            world.Set(coins, world.Get(coins).Number + 1);
            world.Update(0.016);
            Next(OutputKind.Problem);
        }), 0);
        Expect(asked >= 2000, true);
        Expect(GarbageOf(() => world.Save()) > 0, true); // The count does count.
    }

    static void Main()
    {
        var text = new Language(File.ReadAllBytes("inn.text"));
        var pack = new Pack(File.ReadAllBytes("inn.pack"));
        using (world = new World(pack, new WorldOptions { Text = text }))
        {
            pack.Dispose();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Values();
            Queries();
            Changes();
            IdleFrames();
        }
        Thrown<ObjectDisposedException>(() => world.Update(0));
    }
}
