#include "CLI/LspCommand.h"

#include "CLI/RepositoryCommands.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "LSP/Server.h"

#include <llvm/Support/raw_ostream.h>

#include <unistd.h>

namespace hivec {

static assist::Configuration configureFor(CommandLine Line, const std::string &Root) {
  // A text that has no file, or none yet, has no repository to read either.
  const bool Exists = !Root.empty() && localDisk().exists(Root);
  if (!Exists && !Line.ProjectFile)
    Line.ProjectFile = "";
  Line.Inputs = {{Exists ? Root : "/dev/null", /*IsPath=*/true}};
  if (Exists && Line.Home.empty() && !Line.Temp)
    Line.Home = Home::defaultDirectory(localDisk().isDirectory(Root) ? Root : path::parentOf(Root));
  auto Call = std::make_shared<Invocation>(std::move(Line));
  return {.Options = Call->Options,
          .Repo = {Call, &*Call->Repo},
          .Init = Call->initScripts(),
          .BaselinePath = baselinePath(*Call)};
}

ExitStatus runLanguageServer(const CommandLine &Line) {
  lsp::ServerOptions Options{.Configure = std::bind_front(configureFor, Line),
                             .FindsProjects = !Line.ProjectFile};
  return lsp::serve(STDIN_FILENO, llvm::outs(), std::move(Options)) ? Success : StatementFailed;
}

} // namespace hivec
