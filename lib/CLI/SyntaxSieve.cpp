#include "CLI/SyntaxSieve.h"

#include "Exec/Runtime/Helpers.h"
#include "Exec/Runtime/Run.h"
#include "Parse/Parser.h"
#include "Parse/Splitter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Threading.h>

#include <deque>

namespace hivec {

static bool surelyParses(const SourceText &Statement, ast::ASTContext &Context,
                         const Dialect &Version) {
  // A variable may stand for anything, and a setting says what two back quotes mean.
  std::string_view Text = Statement.Text;
  if (Text.find("${") != Text.npos || Text.find("``") != Text.npos ||
      classifyCommand(Statement.Text).Kind != CommandKind::Sql)
    return false;
  try {
    parseStatement(Statement, Context, {.Version = &Version});
    return true;
  } catch (const Error &) {
    return false;
  }
}

bool canSieve(ArrayRef<Script> Scripts, const Settings &Conf) {
  auto MayChangeGrammar = [](const Script &File) {
    return File->text().contains(setting::HivecHiveVersion.name()) ||
           File->text().contains(setting::SupportQuotedIdentifiers.name());
  };
  return Conf.get(setting::SupportQuotedIdentifiers) == QuotedIdentifiers::Column &&
         llvm::none_of(Scripts, MayChangeGrammar);
}

std::vector<SourceText> doubtfulStatements(ArrayRef<Script> Scripts, const Settings &Conf) {
  SplitRules Rules = SplitRules::of(Conf);
  constexpr size_t BlockStatements = 128, BytesPerThread = 64 << 10;
  size_t Bytes = 0;
  for (const Script &File : Scripts)
    Bytes += File->text().size();

  // Threads take turns to split off a block, and then thin it out.
  std::mutex Mutex;
  std::deque<std::vector<SourceText>> Blocks;
  std::optional<StatementSplitter> Splitter;
  auto TakeBlock = [&]() -> std::vector<SourceText> * {
    std::lock_guard Lock(Mutex);
    std::vector<SourceText> Block;
    while (Block.size() < BlockStatements && (Splitter || !Scripts.empty())) {
      if (!Splitter)
        Splitter.emplace(Scripts.consume_front());
      if (std::optional<SourceText> Statement = Splitter->next(Rules))
        Block.push_back(std::move(*Statement));
      else
        Splitter.reset();
    }
    return Block.empty() ? nullptr : &Blocks.emplace_back(std::move(Block));
  };
  auto Work = [&](unsigned) {
    while (std::vector<SourceText> *Block = TakeBlock()) {
      ast::ASTContext Context;
      llvm::erase_if(*Block, [&](const SourceText &Statement) {
        return surelyParses(Statement, Context, Conf.dialect());
      });
      Block->shrink_to_fit();
    }
  };
  unsigned Cores = llvm::hardware_concurrency().compute_thread_count();
  exec::runOnThreads(std::min<size_t>(Cores, Bytes / BytesPerThread), Work, [] {});

  std::vector<SourceText> Doubtful;
  for (std::vector<SourceText> &Block : Blocks)
    llvm::move(Block, std::back_inserter(Doubtful));
  return Doubtful;
}

} // namespace hivec
