// Prints docs/settings.md from Settings.def.
#include "Basic/SettingTable.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

using namespace hivec;

constexpr StringRef Preface = R"(# Settings

Every setting that hivec knows. Each is [built](#built), [refused](#refused) or
[cluster-only](#cluster-only). The defaults are Hive 2.3's, unless a line says otherwise;
[versions.md](versions.md#defaults) has those of 3.1 and 4.0. A value that is given holds in every version.

This page is generated from `lib/Basic/Settings.def`: `build/bin/settings-docs > docs/settings.md`.

## Giving a value

Each of these overrides those before it, and all are checked alike. Of the first four only the last value is
checked, so `--hiveconf NAME=` clears a setting that a cluster's file gives.

1. The `hive-site.xml` that [hivec.yaml](projects.md) names. As in Hadoop, an empty `<value/>` sets nothing,
   and `${NAME}` stands for the value that another setting is given.
2. `settings:` in hivec.yaml.
3. `--hive-site FILE`.
4. `--hiveconf NAME=VALUE`.
5. A client's configuration, when it opens a session on the [server](server.md).
6. `SET NAME=VALUE`. `RESET` goes back to the first four.

| what is given | what happens |
| --- | --- |
| a value of the wrong type | an error, unless `hive.conf.validation` is `false` |
| a switch that is neither `true` nor `false` | the warning `unknown-setting`; it counts as `false` |
| a refused setting, with a value other than its default | error 90001 |
| a name within two edits of a setting's | the warning `unknown-setting` |
| any other name | it is kept for `${hiveconf:NAME}` and for scripts, and has no other effect. Most of the later Hives' settings for clusters are such names |

| type | its values |
| --- | --- |
| switch | `true` or `false`, in any case |
| integer, number | `40`; `0.5` |
| size | bytes, with an optional `KB`, `MB`, `GB`, `TB` or `PB`, which count by 1,024 |
| time | a whole number and `ns`, `us`, `ms`, `s`, `m`, `h` or `d`, or `nsec`, `usec`, `msec`, `sec`, `min`, `hour` or `day`. Without a unit it counts seconds |
| list | texts with commas between |
| words between bars | one of them, in any case. One of Hive's classes may have its package, and another class is error 90001 |

A table property overrides a setting of the same name that concerns [files](formats.md), such as
`orc.compress`.
)";

constexpr StringRef AboutRefused = R"(
## Refused

These would change a result or a guard, and are not built. Any value but the default is error 90001.
)";

constexpr StringRef AboutServer = R"(
### Refused by the server

These configure HiveServer2 or the metastore's server. `hivec-server` does not start unless each has
its default; `--hiveconf` can restore one that a `hive-site.xml` changes. The other programs accept
them, as Hive's command line does.
)";

constexpr StringRef AboutCluster = R"(
## Cluster-only

These are accepted, checked for their type, and have no effect. They tune a cluster's plans, memory,
threads, logs and numbers of files, or configure what hivec does not have: Tez's containers, LLAP, ZooKeeper, the
compactor, the metastore's database, HBase and Druid.

- `hive.compute.query.using.stats`, `hive.optimize.metadataonly`, `hive.limit.optimize.enable` and
  `hive.materializedview.rewriting` let Hive answer without reading all rows. hivec reads them.
- `hive.metastore.uris` names no metastore to use: tables are those of the home.
- Ports, addresses and idle times are [options](server.md) of `hivec-server`. It touches files as the
  user who started it, whatever `hive.server2.enable.doAs` says.
- The details of Kerberos, LDAP and metastore authorization apply only under a switch that the
  server refuses. In place of a keystore, it takes [PEM files](server.md#who-may-connect).

| prefix | the rest of each name |
| --- | --- |
)";

constexpr std::pair<StringRef, StringRef> Effects[] = {
#define HIVEC_BUILT(Identifier, Name, Type, Default, Effect) {Name, Effect},
#define HIVEC_REFUSED(Name, Type, Default, Effect) {Name, Effect},
#define HIVEC_UNSERVED HIVEC_REFUSED
#include "Basic/Settings.def"
};

static std::string typeName(const SettingType &Type) {
  switch (Type.Kind) {
  case SettingKind::Bool:
    return "switch";
  case SettingKind::Int:
    return "integer";
  case SettingKind::Size:
    return "size";
  case SettingKind::Number:
    return "number";
  case SettingKind::Seconds:
    return "time";
  case SettingKind::Millis:
    return "time, in ms without a unit";
  case SettingKind::Choice:
    return StringRef(llvm::join(Type.choices(), " \\| ")).lower();
  case SettingKind::Class:
    return llvm::join(Type.choices(), " \\| ");
  case SettingKind::List:
    return "list";
  case SettingKind::Text:
    break;
  }
  return "text";
}

/// Hive's package is cut short, and a list may break after each item.
static std::string shownDefault(const SettingInfo &Info) {
  StringRef Default = Info.defaultIn(Dialect::standard()).value_or("");
  std::vector<std::string> Items;
  for (StringRef Item : llvm::split(Default, ','))
    if (!Item.empty())
      Items.push_back(Item.starts_with("org.apache.")
                          ? fmt::format("`….{}`", Item.rsplit('.').second)
                          : fmt::format("`{}`", Item));
  return llvm::join(Items, ", ");
}

static void printTable(StringRef EffectTitle, function_ref<bool(const SettingInfo &)> IsWanted) {
  fmt::print("\n| setting | type | default | {} |\n| --- | --- | --- | --- |\n", EffectTitle);
  for (auto [Name, Effect] : Effects) {
    const SettingInfo &Info = *findSetting(Name);
    if (!IsWanted(Info))
      continue;
    std::optional<StringRef> Older = otherSettingName(Name);
    fmt::print("| `{}`{} | {} | {} | {} |\n", Name, Older ? fmt::format(", `{}`", *Older) : "",
               typeName(Info.Type), shownDefault(Info), Effect);
  }
}

/// Names are gathered under their first two words, where several share those.
static void printClusterOnly() {
  auto PrefixOf = [](StringRef Name, size_t Words) {
    size_t End = 0;
    for (; Words > 0 && Name.find('.', End) != StringRef::npos; --Words)
      End = Name.find('.', End) + 1;
    return Name.take_front(End);
  };
  auto ClusterOnly = llvm::make_filter_range(knownSettings(), [](const SettingInfo &Info) {
    return Info.Status == SettingStatus::ClusterOnly;
  });
  constexpr unsigned FewestInRow = 4;
  std::map<StringRef, unsigned> Sharing;
  for (const SettingInfo &Info : ClusterOnly)
    ++Sharing[PrefixOf(Info.Name, 2)];
  std::map<StringRef, std::vector<StringRef>> Rows;
  for (const SettingInfo &Info : ClusterOnly) {
    StringRef Prefix = PrefixOf(Info.Name, Sharing[PrefixOf(Info.Name, 2)] >= FewestInRow ? 2 : 1);
    Rows[Prefix].push_back(Info.Name.drop_front(Prefix.size()));
  }
  for (const auto &[Prefix, Rests] : Rows)
    fmt::print("| `{}` | {} |\n", Prefix, llvm::join(Rests, ", "));
}

int main() {
  auto Has = [](SettingStatus Status) {
    return [Status](const SettingInfo &Info) { return Info.Status == Status; };
  };
  auto IsOwn = [](const SettingInfo &Info) { return Info.Name.starts_with("hivec."); };
  fmt::print("{}\n## Built\n\n### hivec's own\n", Preface);
  printTable("effect", IsOwn);
  fmt::print("\n### Hive's, Hadoop's and the formats'\n");
  printTable("effect", [&](const SettingInfo &Info) {
    return Info.Status == SettingStatus::Built && !IsOwn(Info);
  });
  fmt::print("{}", AboutRefused);
  printTable("effect in Hive", Has(SettingStatus::Refused));
  fmt::print("{}", AboutServer);
  printTable("effect in Hive", Has(SettingStatus::RefusedByServer));
  fmt::print("{}", AboutCluster);
  printClusterOnly();
}
