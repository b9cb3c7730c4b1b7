// What the server keeps for one tab of the page: its session, and the results that it shows.
#pragma once

#include "Server/Workbench/SessionImage.h"

#include <future>

namespace hivec::lineage {
struct RepositoryLineage;
} // namespace hivec::lineage

namespace hivec::workbench {

/// A part of the page that shows results. Its next ones take their place.
enum class Pane : uint8_t { Results, Plan, Rows, Partitions, Definition };
constexpr StringRef PaneNames[] = {"results", "plan", "rows", "partitions", "definition"};

using SharedResult = std::shared_future<StatementResult>;

/// Any thread may call its functions.
class Tab {
public:
  Tab(Service &Server, StringRef User);

  /// The session as its last script left it.
  std::shared_ptr<const SessionImage> image() const;
  /// For whoever holds ScriptTurn.
  void renewImage();

  /// Gives the result's id.
  size_t keep(Pane ShownIn, SharedResult Result);
  void clear(Pane Which);
  /// Fails when the result has been replaced.
  SharedResult result(size_t Id) const;

  void setLineage(std::shared_ptr<const lineage::RepositoryLineage> Traced);
  /// Fails when none has been traced.
  std::shared_ptr<const lineage::RepositoryLineage> lineage() const;

  const std::string User;
  RemoteSession Remote; ///< For whoever holds ScriptTurn.
  std::timed_mutex ScriptTurn;
  /// A script is cancelled when this has grown since it arrived.
  std::atomic<unsigned> Stops = 0;

private:
  mutable std::mutex Mutex;
  std::shared_ptr<const SessionImage> Image;
  std::map<size_t, std::pair<Pane, SharedResult>> Results;
  size_t NextId = 0;
  std::shared_ptr<const lineage::RepositoryLineage> Lineage;
};

} // namespace hivec::workbench
