#include "Exec/Executor.h"

#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "Basic/Stopwatch.h"
#include "Exec/Branches.h"
#include "Exec/FileOutput.h"
#include "Exec/Lowering.h"
#include "Exec/Nodes/Shared.h"
#include "Exec/Quirks.h"
#include "Exec/SpillDirectory.h"
#include "Plan/Aggregations.h"
#include "Vector/Text.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

/// The work for one destination.
struct Job {
  const Stage *In;
  const FileSinkOp *Op;
  std::unique_ptr<Sink> Target;
  StagingSink *Files = nullptr; ///< Target, unless that is the client.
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
  Scheduler(ExecContext &Execution, const Plan &ThePlan, ArrayRef<const Stage *> Stages,
            RunStatistics *Statistics)
      : Execution(Execution), ThePlan(ThePlan), Statistics(Statistics), Stages(Stages),
        TheRun(Execution.Conf, Execution.Status,
               spillDirectory(Execution.Conf, Execution.Txn.mounts(),
                              Execution.Txn.session().home())) {}

  std::vector<StagedOutput> run() {
    runJobs();
    std::vector<StagedOutput> Outputs;
    for (const Job &J : Jobs)
      if (J.Files)
        Outputs.push_back(J.Files->staged());
    for (StagedOutput &Output : Outputs)
      for (StagedOutput::Directory &Written : Output.Directories)
        Written.Columns = std::move(Measured[Output.To][Written.PartitionValues]);
    return Outputs;
  }

private:
  void runJobs() {
    Lowering L(TheRun, Execution, *ThePlan.Ctx, Stages, Statistics != nullptr);
    std::vector<std::vector<const Stage *>> Waves;
    if (stagesAtOnce() > 1)
      Waves = independentStages(Stages);
    for (const auto &Wave : Waves)
      for (const Stage *Current : Wave)
        L.keepHandOffs(*Current);
    std::vector<Node *> Roots;
    for (const Stage *Current : Stages) {
      for (const FileSinkOp *Op : Current->Sinks) {
        if (!Op->To || Op->For || FileOutput::isSkipped(Execution, *Op->To))
          continue;
        if (Op->Measures && !measuresNow(*Op))
          continue;
        Roots.push_back(L.lowerSink(*Op, Op->Measures ? std::vector<OrderKey>()
                                                      : FileOutput::requiredOrder(*Op->To)));
        openTarget(Jobs.emplace_back(Current, Op), *Roots.back());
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
    if (!Execution.Conf.get(setting::ExecParallel))
      return 1;
    return std::clamp<int64_t>(Execution.Conf.get(setting::ExecParallelThreadNumber), 1, UINT_MAX);
  }

  /// Calls Work with the index of each root; at the same time for those with no node in common.
  void runSideBySide(ArrayRef<Node *> Roots, function_ref<void(size_t)> Work) {
    llvm::IntEqClasses Groups = findDependent(Roots);
    TheRun.forEach(Groups.getNumClasses(), stagesAtOnce(), [&](size_t Group) {
      for (unsigned I = 0; I < Roots.size(); ++I)
        if (Groups[I] == Group)
          Work(I);
    });
  }

  /// Computes and stores the rows that these stages hand to later ones.
  void runAhead(const Lowering &L, ArrayRef<const Stage *> Wave) {
    std::vector<Node *> Roots;
    std::vector<const Stage *> Owners;
    for (const Stage *Current : Wave)
      for (const FileSinkOp *Writer : Current->Sinks)
        if (Node *Kept = L.keptRows(*Writer)) {
          Roots.push_back(Kept);
          Owners.push_back(Current);
        }
    std::vector<double> Seconds(Roots.size());
    runSideBySide(Roots,
                  [&](size_t I) { Seconds[I] = secondsOf([&] { Roots[I]->asShared()->run(); }); });
    for (auto [Current, Taken] : llvm::zip(Owners, Seconds))
      RanAhead[Current] += Taken;
  }

  /// Measuring would slow a large write, so unless the session asks for it, that is put off until
  /// the figures are wanted.
  bool measuresNow(const FileSinkOp &Sink) const {
    return Execution.Conf.isSet(setting::StatsColumnAutogather) ||
           firstInChain(cast<GroupByOp>(*Sink.input())).input()->Size.Rows <= double(ParallelRows);
  }

  void keepMeasures(const FileSinkOp &Sink, const Batch &Rows) {
    size_t Keys = Sink.To->StaticPartition.size() + Sink.To->DynamicKeys;
    std::lock_guard Lock(Measuring);
    for (size_t Row = 0; Row < Rows.Rows; ++Row) {
      // The default partition may get the rows of several groups, and so has the figures of none.
      std::vector<std::string> Values;
      for (size_t Key = 0; Key < Keys; ++Key)
        Values.push_back(partitionText(*Rows[Key], Row, Execution.Conf));
      if (!llvm::is_contained(Values, Execution.Conf.get(setting::ExecDefaultPartitionName)))
        Measured[Sink.To][Values] = Sink.Measures->read(Rows, Keys, Row, Execution.Conf);
    }
  }

  void openTarget(Job &J, const Node &Root) {
    const Destination &To = *J.Op->To;
    if (J.Op->Measures) {
      J.Target = std::make_unique<CallbackSink>(
          [this, Sink = J.Op](unsigned, const Batch &Rows) { keepMeasures(*Sink, Rows); },
          /*InOrder=*/false);
      return;
    }
    if (To.K != Destination::Result) {
      std::unique_ptr<StagingSink> Files =
          makeFormatOutput(TheRun, Execution, To, Root.isOrdered());
      if (!Files)
        Files = std::make_unique<FileOutput>(TheRun, Execution, To, Root.Types, Root.isOrdered());
      J.Files = Files.get();
      J.Target = std::move(Files);
      return;
    }
    std::vector<Field> Columns;
    for (auto [Index, Ty] : llvm::enumerate(Root.Types))
      Columns.push_back({Index < To.ColumnNames.size() ? To.ColumnNames[Index] : "", Ty});
    Execution.Results.begin(Columns);
    for (auto [Index, Id] : llvm::enumerate(J.Op->Columns))
      if (J.In->K == Stage::Fetch && !Columns[Index].Ty->isPrimitive() &&
          quirks::fetchKeepsFieldCase(*J.Op, Id))
        Execution.Results.keepFieldCase(Index);
    J.Target = std::make_unique<CallbackSink>(
        [this](unsigned, const Batch &Rows) { Execution.Results.write(Rows); }, /*InOrder=*/true);
  }

  void report(const Lowering &L) {
    if (std::optional<UnparsedCells::Summary> Unparsed = L.unparsedCells().summarize())
      Execution.Diags.warn(Warning::UnparsedCell, {}, Unparsed->Message, Unparsed->Note);
    if (!Statistics)
      return;
    llvm::DenseMap<const Stage *, const Stage *> TakenOver; // By their backups.
    for (const Stage *Current : Stages)
      if (L.tookBackup(*Current))
        TakenOver[Current->Children[0]] = Current->Backup;
    for (const Stage *Current : Stages) {
      double Seconds = RanAhead.lookup(Current);
      for (const Job &J : Jobs)
        Seconds += J.In == Current ? J.Seconds : 0;
      Statistics->StageSeconds.emplace_back(TakenOver.lookup_or(Current, Current), Seconds);
    }
    for (const auto &[Op, Counts] : L.accounts())
      Statistics->Operators[Op] = {Counts.Rows, double(Counts.Nanos) / 1e9, Counts.Parts};
  }

  ExecContext &Execution;
  const Plan &ThePlan;
  RunStatistics *Statistics;
  ArrayRef<const Stage *> Stages;
  Run TheRun;
  std::vector<Job> Jobs;
  std::mutex Measuring;
  /// By destination, and then by the values of the partition.
  std::map<const Destination *, std::map<std::vector<std::string>, MeasuredColumns>> Measured;
  llvm::DenseMap<const Stage *, double> RanAhead; ///< The seconds that each took.
};

} // namespace
} // namespace hivec::exec

namespace hivec {

std::vector<StagedOutput> computeRows(ExecContext &Execution, const Plan &ThePlan,
                                      ArrayRef<const Stage *> Stages, RunStatistics *Statistics) {
  return exec::Scheduler(Execution, ThePlan, Stages, Statistics).run();
}

std::string directoryPath(Transaction &Txn, const Destination &To) {
  return To.IsLocal ? Txn.mounts().resolveLocal(To.Path, Mounts::Write)
                    : Txn.places().pathOf(To.Path, Mounts::Write);
}

} // namespace hivec
