// A whole game: it knocks, picks the first choice, and runs for a minute of frames.
using System;
using System.IO;
using Wilco;

static class Hello
{
    static void Main()
    {
        var pack = new Pack(File.ReadAllBytes("hello.pack"));
        var text = new Language(File.ReadAllBytes("hello.text"));
        using (var world = new World(pack, new WorldOptions { Text = text }))
        {
            world.Raise(world.Find(Sort.Event, "Knock"), from: world.FindEntity("Traveller"));
            for (int frame = 0; frame < 60 * 60; frame++)
            {
                world.Update(1.0 / 60);
                while (world.Poll(out Output output))
                {
                    switch (output.Kind)
                    {
                        case OutputKind.LineStarted:
                            Console.WriteLine($"{output.Label}: {output.Text}");
                            break;
                        case OutputKind.MenuOpened:
                            world.Choose(output.Menu, 0);
                            break;
                        case OutputKind.Command:
                            Console.WriteLine($"(the game does {output.Label})");
                            break;
                    }
                }
            }
        }
    }
}
