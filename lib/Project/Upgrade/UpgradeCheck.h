// --check --upgrade-to: watches a check, and reports what a later version of Hive does otherwise.
//
// Each statement that compiles is compiled once more under that version, against the same catalog.
// So tables keep the definitions that the present version gave them, as they do on a cluster.
#pragma once

#include "Project/Check/Checker.h"
#include "Project/Upgrade/Laboratory.h"

namespace hivec {

class UpgradeCheck : public JobObserver {
public:
  explicit UpgradeCheck(const Dialect &Target) : Target(Target) {}

  void beginJob(const Job &) override {}
  void run(HookEvent Event, const HookContext &Context) override;

  /// Whole lines that count, by cause, those of Findings that came from here.
  std::string summarize(ArrayRef<Finding> Findings, const Dialect &Present) const;

private:
  /// A file's name, an offset in it and a message.
  using FindingKey = std::tuple<std::string, uint32_t, std::string>;
  static FindingKey keyOf(const Diagnostic &Found);

  void examine(const HookContext &Context);
  void report(const HookContext &Context, std::vector<Diagnostic> Refusals);
  void report(const HookContext &Context, Change Found);

  const Dialect &Target;
  std::optional<Laboratory> Lab; ///< For the latest statement's settings.
  std::map<FindingKey, std::string> Titles;
  std::set<StatementKey> Examined, Sketches;
};

/// Whether a finding with that flag and message is one of such a check's.
bool isUpgradeFinding(std::optional<Warning> Flag, StringRef Message);

} // namespace hivec
