// An editor for tests: it starts `wilco lsp`, and talks to it with VS Code's own libraries.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import rpc from "vscode-jsonrpc/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";

export const program =
    process.env.WILCO ?? fileURLToPath(new URL("../../build-dev/wilco", import.meta.url));

export class Editor {
    /** Writes a story folder, opens its first file, and closes it all when the test ends. */
    static async start(test, files) {
        const editor = new Editor();
        editor.folder = realpathSync(mkdtempSync(join(tmpdir(), "wilco é %20 ")));
        for (const [name, text] of Object.entries(files)) {
            editor.write(name, text);
        }
        const server = spawn(program, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
        const exited = once(server, "exit");
        editor.connect(server);
        test.after(async () => {
            await editor.connection.sendRequest("shutdown");
            await editor.connection.sendNotification("exit");
            const [status] = await exited;
            editor.connection.dispose();
            rmSync(editor.folder, { recursive: true });
            assert.equal(status, 0);
        });
        await editor.connection.sendRequest("initialize", { capabilities: {} });
        await editor.open(Object.keys(files)[0]);
        return editor;
    }

    connect(server) {
        this.documents = new Map();
        this.published = new Map();
        this.messages = [];
        this.connection = rpc.createMessageConnection(server.stdout, server.stdin);
        this.connection.onNotification("window/showMessage", ({ message }) => {
            this.messages.push(message);
        });
        this.connection.onNotification("textDocument/publishDiagnostics", (published) => {
            this.published.set(published.uri, published);
            this.wake?.();
        });
        this.connection.listen();
    }

    write(name, text) {
        mkdirSync(dirname(join(this.folder, name)), { recursive: true });
        writeFileSync(join(this.folder, name), text);
    }

    uri(name) {
        return name.includes(":") ? name : pathToFileURL(join(this.folder, name)).href;
    }

    /** The document as the editor has it, or else as the disk does. */
    document(uri = this.current) {
        return (
            this.documents.get(uri) ??
            TextDocument.create(uri, "wilco", 0, readFileSync(new URL(uri), "utf8"))
        );
    }

    async open(name, unsaved) {
        const uri = this.uri(name);
        const text = unsaved ?? this.document(uri).getText();
        this.current = uri;
        this.documents.set(uri, TextDocument.create(uri, "wilco", 1, text));
        await this.connection.sendNotification("textDocument/didOpen", {
            textDocument: { uri, languageId: "wilco", version: 1, text },
        });
    }

    /** Replaces a range of the current document, or all of it. */
    async change(text, range) {
        const version = this.document().version + 1;
        const contentChanges = [range ? { range, text } : { text }];
        TextDocument.update(this.document(), contentChanges, version);
        await this.connection.sendNotification("textDocument/didChange", {
            textDocument: { uri: this.current, version },
            contentChanges,
        });
    }

    /** The position of the `‸` in a piece of the current document. */
    at(marked) {
        const start = this.document().getText().indexOf(marked.replace("‸", ""));
        assert.ok(start >= 0, marked);
        return this.document().positionAt(start + marked.indexOf("‸"));
    }

    ask(method, position, more = {}) {
        return this.connection.sendRequest(`textDocument/${method}`, {
            textDocument: { uri: this.current },
            position,
            ...more,
        });
    }

    /** Waits for diagnostics of the file's latest text that pass the test. */
    async diagnostics(uri = this.current, accept = () => true) {
        for (;;) {
            const last = this.published.get(uri);
            if (
                last &&
                last.version === this.documents.get(uri)?.version &&
                accept(last.diagnostics)
            ) {
                return last.diagnostics;
            }
            await new Promise((resolve) => {
                this.wake = resolve;
            });
        }
    }

    /** What a WorkspaceEdit makes of a file. */
    edited(edit, uri = this.current) {
        return TextDocument.applyEdits(this.document(uri), edit.changes[uri]);
    }

    /** A location as "file:line:text". */
    show({ uri, range }) {
        return `${uri.split("/").pop()}:${range.start.line + 1}:${this.document(uri).getText(range)}`;
    }
}
