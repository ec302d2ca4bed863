// Starts `wilco lsp` for Wilco scripts. The server does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

async function start() {
    const command = vscode.workspace.getConfiguration("wilco").get("path", "") || "wilco";
    const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "wilco" }));
    client = new LanguageClient("wilco", "Wilco", { command, args: ["lsp"] }, { documentSelector });
    try {
        await client.start();
    } catch {
        vscode.window.showErrorMessage(
            `Could not start "${command}". Install Wilco, or set wilco.path to where it is.`,
        );
    }
}

async function deactivate() {
    if (client?.isRunning()) {
        await client.stop();
    }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
    context.subscriptions.push(
        vscode.workspace.onDidChangeConfiguration(async (change) => {
            if (change.affectsConfiguration("wilco.path")) {
                await deactivate();
                await start();
            }
        }),
    );
    await start();
}

module.exports = { activate, deactivate };
