// The stage scheduler. The stages that compute rows are fused, and all run when the first is due.
#include "Exec/Executor.h"

#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "DDL/DDLTask.h"
#include "Exec/Branches.h"
#include "Exec/FileOutput.h"
#include "Exec/Lowering.h"
#include "Exec/Nodes/Shared.h"
#include "Exec/Quirks.h"
#include "Exec/SpillDirectory.h"
#include "Warehouse/Home.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>

#include <chrono>

namespace hivec::exec {
namespace {

double secondsOf(function_ref<void()> Work) {
  auto Start = std::chrono::steady_clock::now();
  Work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start).count();
}

/// The work for one destination.
struct Job {
  const Stage *In;
  const FileSinkOp *Op;
  std::unique_ptr<Sink> Target;
  FileOutput *Files = nullptr; ///< Target, unless that is the client.
  bool Moved = false, Recorded = false;
  double Seconds = 0;

  /// The unary nodes above Base, from the top down.
  std::vector<UnaryNode *> Chain;
  Node *Base = nullptr;

  Sink &entry() const { return Chain.empty() ? *Target : *Chain.back(); }

  /// All jobs connect before any runs, so that those with one base can share a pass over it.
  void connect(Node *Root) {
    for (Base = Root; UnaryNode *Unary = Base->asUnary(); Base = &Unary->input()) {
      Unary->connect(entry());
      Chain.push_back(Unary);
    }
    if (SharedNode *Shared = Base->asShared())
      Shared->subscribe(entry());
  }

  void run() const {
    if (SharedNode *Shared = Base->asShared())
      Shared->run();
    else if (llvm::none_of(Chain, [](const UnaryNode *N) { return N->isSatisfied(); }))
      Base->produce(entry());
    for (UnaryNode *Unary : llvm::reverse(Chain))
      Unary->finish();
    if (Files)
      Files->finish();
  }
};

/// Groups the roots that have a node in common.
llvm::IntEqClasses findDependent(ArrayRef<Node *> Roots) {
  llvm::IntEqClasses Groups(Roots.size());
  llvm::DenseMap<const Node *, unsigned> FirstReader;
  for (unsigned Root = 0; Root < Roots.size(); ++Root) {
    for (SmallVector<const Node *> Pending = {Roots[Root]}; !Pending.empty();) {
      auto [Entry, IsNew] = FirstReader.try_emplace(Pending.pop_back_val(), Root);
      Groups.join(Entry->second, Root);
      if (IsNew)
        llvm::append_range(Pending, Entry->first->Inputs);
    }
  }
  Groups.compress();
  return Groups;
}

class Scheduler {
public:
  Scheduler(ExecContext &E, const Plan &P, RunStatistics *Statistics)
      : E(E), P(P), Statistics(Statistics), Stages(chooseStages(P, E.Conf)) {}

  void run() {
    for (const Stage *S : Stages) {
      bool Computes = S->K == Stage::MapReduce || S->K == Stage::LocalWork || S->K == Stage::Fetch;
      if (Computes && !R && !E.MetadataOnly)
        runJobs();
      double Seconds = secondsOf([&] { runStage(*S); });
      for (const Job &J : Jobs)
        Seconds += J.In == S ? J.Seconds : 0;
      if (Statistics)
        Statistics->StageSeconds.emplace_back(TakenOver.lookup_or(S, S), Seconds + RanAhead[S]);
    }
    // Hive has no Stats stage when it gathers none, but the old statistics are still out of date.
    for (Job &J : Jobs)
      recordStatistics(J);
    if (R)
      R->checkCancelled();
  }

private:
  void runStage(const Stage &S) {
    if (S.K == Stage::DDL)
      return runDDL(E, *S.Desc);
    if (S.K == Stage::Move && S.To && E.MetadataOnly && !S.To->StaticPartition.empty() &&
        S.To->DynamicKeys == 0)
      return FileOutput::recordPartition(E, *S.To, S.To->StaticPartition);
    for (Job &J : Jobs) {
      if (J.Op->To == S.To && S.K == Stage::Move)
        move(J);
      else if (J.Op->To == S.To && S.K == Stage::Stats)
        recordStatistics(J);
    }
  }

  static void move(Job &J) {
    if (J.Files && !std::exchange(J.Moved, true))
      J.Files->move();
  }

  static void recordStatistics(Job &J) {
    move(J);
    if (J.Files && !std::exchange(J.Recorded, true))
      J.Files->recordStatistics();
  }

  void runJobs() {
    R.emplace(E.Conf, E.Status, spillDirectory(E.Conf, E.Txn.mounts(), E.Txn.session().home()));
    Lowering L(*R, E, *P.Ctx, Stages, Statistics != nullptr);
    std::vector<std::vector<const Stage *>> Waves;
    if (stagesAtOnce() > 1)
      Waves = independentStages(Stages);
    for (const auto &Wave : Waves)
      for (const Stage *S : Wave)
        L.keepHandOffs(*S);
    std::vector<Node *> Roots;
    for (const Stage *S : Stages) {
      for (const FileSinkOp *Op : S->Sinks) {
        if (!Op->To || Op->For || FileOutput::isSkipped(E, *Op->To))
          continue;
        Roots.push_back(L.lowerSink(*Op, FileOutput::requiredOrder(*Op->To)));
        openTarget(Jobs.emplace_back(S, Op), *Roots.back());
      }
    }
    L.shareNodes(Roots);
    for (auto [J, Root] : llvm::zip(Jobs, Roots))
      J.connect(Root);

    for (const auto &Wave : Waves)
      runAhead(L, Wave);
    runSideBySide(Roots, [&](size_t I) { Jobs[I].Seconds = secondsOf([&] { Jobs[I].run(); }); });
    report(L);
  }

  unsigned stagesAtOnce() const {
    if (!E.Conf.get(setting::ExecParallel))
      return 1;
    return std::clamp<int64_t>(E.Conf.get(setting::ExecParallelThreadNumber), 1, UINT_MAX);
  }

  /// Calls Work with the index of each root; at the same time for those with no node in common.
  void runSideBySide(ArrayRef<Node *> Roots, function_ref<void(size_t)> Work) {
    llvm::IntEqClasses Groups = findDependent(Roots);
    R->forEach(Groups.getNumClasses(), stagesAtOnce(), [&](size_t Group) {
      for (unsigned I = 0; I < Roots.size(); ++I)
        if (Groups[I] == Group)
          Work(I);
    });
  }

  /// Computes and stores the rows that these stages hand to later ones.
  void runAhead(const Lowering &L, ArrayRef<const Stage *> Wave) {
    std::vector<Node *> Roots;
    std::vector<const Stage *> Owners;
    for (const Stage *S : Wave)
      for (const FileSinkOp *Writer : S->Sinks)
        if (Node *Kept = L.keptRows(*Writer)) {
          Roots.push_back(Kept);
          Owners.push_back(S);
        }
    std::vector<double> Seconds(Roots.size());
    runSideBySide(Roots,
                  [&](size_t I) { Seconds[I] = secondsOf([&] { Roots[I]->asShared()->run(); }); });
    for (auto [S, Taken] : llvm::zip(Owners, Seconds))
      RanAhead[S] += Taken;
  }

  void openTarget(Job &J, const Node &Root) {
    const Destination &To = *J.Op->To;
    if (To.K != Destination::Result) {
      auto Files = std::make_unique<FileOutput>(*R, E, To, Root.Types, Root.isOrdered());
      J.Files = Files.get();
      J.Target = std::move(Files);
      return;
    }
    std::vector<Field> Columns;
    for (auto [Index, Ty] : llvm::enumerate(Root.Types))
      Columns.push_back({Index < To.ColumnNames.size() ? To.ColumnNames[Index] : "", Ty});
    E.Results.begin(Columns);
    for (auto [Index, Id] : llvm::enumerate(J.Op->Columns))
      if (J.In->K == Stage::Fetch && !Columns[Index].Ty->isPrimitive() &&
          quirks::fetchKeepsFieldCase(*J.Op, Id))
        E.Results.keepFieldCase(Index);
    J.Target = std::make_unique<CallbackSink>(
        [this](unsigned, const Batch &Rows) { E.Results.write(Rows); }, /*InOrder=*/true);
  }

  void report(const Lowering &L) {
    if (std::optional<UnparsedCells::Summary> Unparsed = L.unparsedCells().summarize())
      E.Diags.warn(Warning::UnparsedCell, {}, Unparsed->Message, Unparsed->Note);
    for (const Stage *S : Stages)
      if (L.tookBackup(*S))
        TakenOver[S->Children[0]] = S->Backup;
    for (const auto &[Op, Counts] : L.accounts())
      Statistics->Operators[Op] = {Counts.Rows, double(Counts.Nanos) / 1e9, Counts.Parts};
  }

  ExecContext &E;
  const Plan &P;
  RunStatistics *Statistics;
  const std::vector<const Stage *> Stages;
  std::optional<Run> R; ///< Set once the jobs have started.
  std::vector<Job> Jobs;
  llvm::DenseMap<const Stage *, double> RanAhead;         ///< The seconds that each took.
  llvm::DenseMap<const Stage *, const Stage *> TakenOver; ///< By their backups.
};

} // namespace
} // namespace hivec::exec

void hivec::execute(ExecContext &E, const Plan &P, RunStatistics *Statistics) {
  exec::Scheduler(E, P, Statistics).run();
}
