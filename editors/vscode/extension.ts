// Starts `hivec lsp`, and shows the plans that it gives in an editor of their own.
import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";

const planScheme = "hivec-plan";
const planUri = vscode.Uri.from({ scheme: planScheme, path: "Hive plan" });
const languages = ["hiveql", "sql", "shellscript", "python"];

let client: LanguageClient | undefined;

class PlanView implements vscode.TextDocumentContentProvider {
  private plan = "";
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;

  provideTextDocumentContent(): string {
    return this.plan;
  }

  async show(plan: string): Promise<void> {
    this.plan = plan;
    this.changes.fire(planUri);
    await vscode.window.showTextDocument(planUri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }
}

async function restart(plans: PlanView): Promise<void> {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("hivec");
  const server = { command: settings.get("path", "hivec"), args: ["lsp", ...settings.get<string[]>("arguments", [])] };
  const options: LanguageClientOptions = {
    documentSelector: [
      ...languages.map((language) => ({ language, scheme: "file" })),
      { language: "hiveql", scheme: "untitled" },
    ],
    initializationOptions: { showsPlans: true },
    middleware: {
      executeCommand: async (command, args, next): Promise<void> => {
        const plan: unknown = await next(command, args);
        if (typeof plan === "string") await plans.show(plan);
      },
    },
  };
  client = new LanguageClient("hivec", "hivec", server, options);
  await client.start();
}

async function explainAtCursor(editor: vscode.TextEditor): Promise<void> {
  const place = client?.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
  await vscode.commands.executeCommand("hivec.explain", place);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const plans = new PlanView();
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(planScheme, plans),
    vscode.commands.registerCommand("hivec.showPlan", async (): Promise<void> => {
      if (vscode.window.activeTextEditor) await explainAtCursor(vscode.window.activeTextEditor);
    }),
    vscode.commands.registerCommand("hivec.restart", () => restart(plans)),
    vscode.workspace.onDidChangeConfiguration(async (change): Promise<void> => {
      if (change.affectsConfiguration("hivec")) await restart(plans);
    }),
  );
  await restart(plans);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
  client = undefined;
}
