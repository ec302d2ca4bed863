// Plays laid-out transcripts through the npm package: node cases.mjs FOLDER...
import { readFileSync } from "node:fs";
import { loadWilco } from "wilco-dialogue";

const wilco = await loadWilco();

function play(folder) {
    const open = (name) => [
        wilco.openPack(readFileSync(`${folder}/${name}.pack`)),
        { text: wilco.openLanguage(readFileSync(`${folder}/${name}.text`)) },
    ];
    const [answers, saves] = [new Map(), new Map()];
    const queries = { sees: (a, b) => answers.get(`sees(${a}, ${b})`) ?? false };
    const [pack, languages] = open("story");
    const world = wilco.createWorld(pack, { ...languages, pace: "untimed", queries });
    const [lines, menus, actions] = [new Map(), new Map(), new Map()];
    let stepping = false;

    const refuse = () => console.log("?");
    const whose = (all, field, who) => [...all.values()].find((one) => !who || one[field] === who);
    const show = (value, type) => (type === "text" ? `"${value}"` : `${value ?? "none"}`);
    const call = (sort, { name, values }) => {
        const { parts } = world.describe(sort, name);
        return `${name}(${values.map((value, i) => show(value, parts[i].type)).join(", ")})`;
    };
    const literal = (text) =>
        /^[A-Za-z]/.test(text) && !/^(true|false|none)$/.test(text) ? text : world.evaluate(text);
    const event = (text) => [
        text.split(" ")[0],
        { from: text.match(/ from (\w+)/)?.[1], to: text.match(/ to (\w+)/)?.[1] },
    ];
    const cut = ({ reason }) => reason !== "normal" && reason !== "replaced";

    const outputs = {
        lineStarted(out) {
            lines.set(out.line, out);
            console.log(`${out.label}: ${out.text}`);
        },
        lineEnded: (out) =>
            lines.delete(out.line) && cut(out) && console.log(`- ${out.label} is cut off`),
        menuOpened(out) {
            menus.set(out.menu, out);
            for (const [i, { text, enabled }] of out.choices.entries()) {
                console.log(`${i + 1}. ${text}${enabled ? "" : " (disabled)"}`);
            }
        },
        menuClosed: (out) => menus.delete(out.menu) && cut(out) && console.log("- menu withdrawn"),
        command: (out) => console.log(`! ${call("command", out)}`),
        actionStarted(out) {
            actions.set(out.action, out);
            console.log(`@ ${out.actor} starts ${call("action", out)}`);
        },
        actionDropped: (out) =>
            actions.delete(out.action) &&
            out.reason !== "replaced" &&
            console.log(`@ ${out.actor} drops ${call("action", out)}`),
        problem: refuse,
    };

    function settle() {
        for (const output of world.outputs()) {
            outputs[output.kind]?.(output);
        }
        if (!stepping && lines.size > 0) {
            world.finish(whose(lines).line);
            settle();
        }
    }

    function takeAction(who) {
        const { action } = whose(actions, "actor", who);
        actions.delete(action);
        return action;
    }

    const commands = {
        raise: (rest) => world.raise(...event(rest)),
        peek(rest) {
            const caption = world.peek(...event(rest));
            console.log(caption ? `= "${caption}"` : "= none");
        },
        choose(rest) {
            const [number, who] = rest.split(" as ");
            const menu = whose(menus, "chooser", who) ?? whose(menus);
            return (menu && world.choose(menu.menu, number - 1, who)) || refuse();
        },
        step(rest) {
            stepping = rest === "on";
        },
        next: (who) => world.finish(whose(lines, "speaker", who).line),
        cue: (name) => [...lines.keys()].map((line) => world.cue(line, name)),
        wait(rest) {
            let left = Number.parseFloat(rest);
            do {
                const elapsed = Math.min(left, world.nextTimer ?? left);
                world.update(elapsed);
                settle();
                left -= elapsed;
            } while (left > 0 || world.nextTimer === 0);
        },
        set(rest) {
            const [, entity, fact, value] = rest.match(/^(?:([A-Z]\w*)\.)?(\S+) = (.*)/);
            world.set(fact, literal(value), entity);
        },
        get: (rest) => console.log(`= ${show(world.evaluate(rest))}`),
        answer: (rest) => answers.set(rest.split(" = ")[0], literal(rest.split(" = ")[1])),
        arrive: (rest) => world.arrive(...rest.split(" as ")),
        leave: (who) => world.leave(who),
        done: (who) => world.actionDone(takeAction(who)),
        fail: (who) => world.actionFailed(takeAction(who)),
        save: (name) => saves.set(name, world.save()),
        load: (name) => world.load(saves.get(name)),
        reload: (name) => world.reload(...open(name)),
    };

    settle();
    for (const command of readFileSync(`${folder}/commands`, "utf8").split("\n").filter(Boolean)) {
        console.log(`> ${command}`);
        const [, verb, rest] = command.match(/^(\w+) ?(.*)/);
        commands[verb](rest);
        settle();
    }
    world.destroy();
}

process.argv.slice(2).forEach(play);
