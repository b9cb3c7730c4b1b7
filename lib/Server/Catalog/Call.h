// The table of the metastore protocol's calls.
//
// Most operations have several calls: an old one with plain arguments, and a newer one with a
// request. HiveMetastore.thrift gives their fields the same names, so one generic handler serves
// them all. A handler takes the CatalogAccess and the arguments, or the request if they are one
// `req`. It gives the result, or that result's `value`. By then a `catalog` has been checked, and a
// `database` has lost its prefix.
#pragma once

#include "Server/Catalog/CatalogAccess.h"

#include <Catalog.h>

#include <llvm/ADT/StringMap.h>

namespace hivec::calls {

using Names = std::vector<std::string>;

/// One call, from its arguments to its reply.
class Call {
public:
  using Protocol = apache::thrift::protocol::TProtocol;

  virtual ~Call() = default;
  virtual void read(Protocol &Input) = 0;
  virtual void run(CatalogAccess &Access) = 0;
  /// False when the call declares no exception that fits.
  virtual bool replyWith(const Refusal &Refused) = 0;
  virtual void write(Protocol &Output) const = 0;
};

/// Name, without the @catalog# that the clients of Hive 3 put in front. They write an empty name as
/// "!".
std::string withoutCatalog(StringRef Name);
/// Refuses any but Hive's own. An empty name stands for that.
void checkCatalog(StringRef Name);

template <typename Arguments, typename Reply, typename Handler> class CallOf final : public Call {
  void read(Protocol &Input) override { In.read(&Input); }
  void write(Protocol &Output) const override { Out.write(&Output); }

  void run(CatalogAccess &Access) override {
    if constexpr (requires { In.req; })
      answer(Access, In.req);
    else
      answer(Access, In);
  }

  void answer(CatalogAccess &Access, auto &Request) {
    if constexpr (requires { Request.catalog; })
      checkCatalog(Request.catalog);
    if constexpr (requires { Request.definition.catalog; })
      checkCatalog(Request.definition.catalog);
    if constexpr (requires { Request.database; })
      Request.database = withoutCatalog(Request.database);

    using Answer = decltype(Handler()(Access, Request));
    if constexpr (std::is_void_v<Answer>)
      Handler()(Access, Request);
    else if constexpr (std::is_same_v<Answer, decltype(Out.success)>)
      Out.success = Handler()(Access, Request);
    else
      Out.success.value = Handler()(Access, Request);
    if constexpr (requires { Out.success; })
      Out.__isset.success = true;
  }

  bool replyWith(const Refusal &Refused) override {
    if constexpr (requires { Out.success; })
      Out.__isset.success = false;
#define HIVEC_RAISE(Field, Fits)                                                                   \
  if constexpr (requires { Out.Field; })                                                           \
    if (Fits) {                                                                                    \
      Out.Field.__set_message(Refused.what());                                                     \
      return Out.__isset.Field = true;                                                             \
    }
    HIVEC_RAISE(missingDatabase, Refused.Kind == Fault::MissingDatabase)
    HIVEC_RAISE(missingTransaction, Refused.Kind == Fault::MissingTransaction)
    HIVEC_RAISE(missing, Refused.Kind <= Fault::Missing)
    HIVEC_RAISE(exists, Refused.Kind == Fault::Exists)
    HIVEC_RAISE(invalid, Refused.Kind <= Fault::Invalid)
    HIVEC_RAISE(failure, Refused.Kind <= Fault::Failure)
#undef HIVEC_RAISE
    return false;
  }

  Arguments In;
  Reply Out;
};

template <typename Arguments, typename Reply> struct Declared {
  std::vector<StringRef> Spellings;
};

/// A call of HiveMetastore.thrift, and any others that it declares as well.
#define HIVEC_CALL(Name, ...)                                                                      \
  (Declared<hms::Catalog_##Name##_args, hms::Catalog_##Name##_result>{{#Name, __VA_ARGS__}})

class CallTable {
public:
  /// Handler is a lambda that captures nothing.
  template <typename Handler, typename... Arguments, typename... Replies>
  void add(Handler, const Declared<Arguments, Replies> &...Forms) {
    (add(Forms.Spellings, make<CallOf<Arguments, Replies, Handler>>), ...);
  }
  /// Null for a call that is not built.
  std::unique_ptr<Call> begin(StringRef Name) const;

private:
  using Maker = std::unique_ptr<Call> (*)();

  template <typename Kind> static std::unique_ptr<Call> make() { return std::make_unique<Kind>(); }
  void add(ArrayRef<StringRef> Spellings, Maker Make);

  llvm::StringMap<Maker> Makers;
};

// Each has a file.
void addServiceCalls(CallTable &Calls);
void addDatabaseCalls(CallTable &Calls);
void addTableListingCalls(CallTable &Calls);
void addTableCalls(CallTable &Calls);
void addPartitionListingCalls(CallTable &Calls);
void addPartitionCalls(CallTable &Calls);
void addConstraintCalls(CallTable &Calls);
void addStatisticsCalls(CallTable &Calls);
void addFunctionCalls(CallTable &Calls);
void addLockCalls(CallTable &Calls);

} // namespace hivec::calls
