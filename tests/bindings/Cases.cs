// Plays laid-out transcripts through the C# binding: mono Cases.exe FOLDER...
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Wilco;
using static System.Console;

sealed class Cases
{
    readonly List<Output> lines = new List<Output>(), menus = new List<Output>(), actions = new List<Output>();
    readonly Dictionary<string, Value> answers = new Dictionary<string, Value>();
    readonly Dictionary<string, byte[]> saves = new Dictionary<string, byte[]>();
    string folder;
    World world;
    bool stepping;

    static void Main(string[] folders)
    {
        OutputEncoding = new System.Text.UTF8Encoding(false);
        foreach (string folder in folders)
        {
            new Cases { folder = folder }.Play();
        }
    }

    void Play()
    {
        Open("story", (pack, text) => world = new World(pack, new WorldOptions { Text = text, Pace = Pace.Untimed }));
        Settle();
        foreach (string command in File.ReadAllLines(folder + "/commands"))
        {
            WriteLine("> " + command);
            Run(Part(command, @"^(\w+)"), Part(command, " (.*)"));
            Settle();
        }
        world.Dispose();
    }

    // Disposing of them at once shows that the world holds what it needs.
    void Open(string name, Action<Pack, Language> use)
    {
        using (var pack = new Pack(File.ReadAllBytes($"{folder}/{name}.pack")))
        using (var text = new Language(File.ReadAllBytes($"{folder}/{name}.text")))
        {
            use(pack, text);
        }
    }

    static string Part(string text, string pattern) => Regex.Match(text, pattern).Groups[1].Value;

    Entity Who(string text, string pattern = "(.*)") =>
        Part(text, pattern) == "" ? Entity.None : world.FindEntity(Part(text, pattern));

    static Output Whose(List<Output> all, Entity who) => all.Find(one => who == Entity.None || one.Entity == who);

    string Show(Value value) => value.Type == StoryType.Text ? $"\"{value}\""
        : value.Type == StoryType.Entity ? world.NameOf(value.Entity) ?? "none" : value.ToString();

    string Call(string name, Value[] values) => $"{name}({string.Join(", ", values.Select(Show))})";

    Value Literal(string text) =>
        Regex.IsMatch(text, "^(?!true|false|none)[a-z]") ? Value.Enum(text) : world.Evaluate(text);

    StoryAction TakeAction(string who)
    {
        Output action = Whose(actions, Who(who));
        actions.Remove(action);
        return action.Action;
    }

    void Run(string verb, string rest)
    {
        string first = Part(rest, @"^(\S*)"), after = Part(rest, "(?: as | = )(.*)");
        switch (verb)
        {
            case "raise": world.Raise(world.Find(Sort.Event, first), Who(rest, @" from (\w+)"), Who(rest, @" to (\w+)")); break;
            case "peek":
                string caption = world.Peek(world.Find(Sort.Event, first), Who(rest, @" from (\w+)"), Who(rest, @" to (\w+)"));
                WriteLine(string.IsNullOrEmpty(caption) ? "= none" : $"= \"{caption}\"");
                break;
            case "choose":
                Output menu = Whose(menus, Who(after)) ?? menus.FirstOrDefault();
                Write(menu != null && world.Choose(menu.Menu, int.Parse(first) - 1, Who(after)) ? "" : "?\n");
                break;
            case "step": stepping = rest == "on"; break;
            case "next": world.Finish(Whose(lines, Who(rest)).Line); break;
            case "cue": lines.ForEach(line => world.Cue(line.Line, rest)); break;
            case "wait": Wait(double.Parse(rest.TrimEnd('s'))); break;
            case "set":
                Entity owner = Who(first, @"^([A-Z]\w*)\.");
                Name fact = owner == Entity.None ? world.Find(Sort.Fact, first) : world.Find(Sort.EntityFact, Part(first, @"\.(.*)"));
                world.Set(fact, Literal(after), owner);
                break;
            case "get": WriteLine("= " + Show(world.Evaluate(rest))); break;
            case "answer":
                string query = Part(rest, @"^(\w+)");
                answers[Part(rest, "^(.*) =")] = Literal(after);
                world.Answer(query, values => answers.TryGetValue(Call(query, values), out Value known) ? known : (Value)false);
                break;
            case "arrive": world.Arrive(first, after == "" ? Name.None : world.Find(Sort.Kind, after)); break;
            case "leave": world.Leave(Who(rest)); break;
            case "done": world.ActionDone(TakeAction(rest)); break;
            case "fail": world.ActionFailed(TakeAction(rest)); break;
            case "save": saves[rest] = world.Save(); break;
            case "load": world.Load(saves[rest]); break;
            case "reload": Open(rest, (pack, text) => world.Reload(pack, text)); break;
            default: throw new NotSupportedException(verb);
        }
    }

    void Wait(double left)
    {
        do
        {
            double elapsed = Math.Min(left, world.NextTimer ?? left);
            world.Update(elapsed);
            Settle();
            left -= elapsed;
        } while (left > 0 || world.NextTimer == 0);
    }

    void Settle()
    {
        while (world.Poll(out Output output))
        {
            Write(Take(output));
        }
        if (!stepping && lines.Count > 0)
        {
            world.Finish(lines[0].Line);
            Settle();
        }
    }

    string Take(Output output)
    {
        bool cut = output.Reason != Reason.Normal && output.Reason != Reason.Replaced;
        switch (output.Kind)
        {
            case OutputKind.LineStarted:
                lines.Add(output);
                return $"{output.Label}: {output.Text}\n";
            case OutputKind.LineEnded:
                lines.RemoveAll(one => one.Line == output.Line);
                return cut ? $"- {output.Label} is cut off\n" : "";
            case OutputKind.MenuOpened:
                menus.Add(output);
                return string.Concat(output.Choices.Select((choice, i) => $"{i + 1}. {choice.Text}{(choice.Enabled ? "" : " (disabled)")}\n"));
            case OutputKind.MenuClosed:
                menus.RemoveAll(one => one.Menu == output.Menu);
                return cut ? "- menu withdrawn\n" : "";
            case OutputKind.Command:
                return $"! {Call(output.Label, output.Values)}\n";
            case OutputKind.ActionStarted:
                actions.Add(output);
                return $"@ {world.NameOf(output.Entity)} starts {Call(output.Label, output.Values)}\n";
            case OutputKind.ActionDropped:
                actions.RemoveAll(one => one.Action == output.Action);
                return output.Reason == Reason.Replaced ? "" : $"@ {world.NameOf(output.Entity)} drops {Call(output.Label, output.Values)}\n";
            default:
                return output.Kind == OutputKind.Problem ? "?\n" : "";
        }
    }
}
