// Something other than hivec's executor that computes queries.
#pragma once

namespace hivec {

class QueryContext;
class Session;
struct ResolvedStatement;

class Engine {
public:
  virtual ~Engine() = default;
  /// Runs the queries of a statement that is compiled and locked, and replaces each by a scan of
  /// its result. hivec then plans again, so output and metadata take the usual way to the commit.
  virtual void compute(Session &TheSession, QueryContext &Ctx, ResolvedStatement &Statement) = 0;
};

} // namespace hivec
