#include "Warehouse/Sys/SysDatabase.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "Metastore/Catalog.h"
#include "Metastore/Yaml/IdSequences.h"
#include "Warehouse/Home.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Sys/DistinctIds.h"
#include "Warehouse/Sys/SysTables.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

/// A storage descriptor with its ids. Its SerDe has the same id as it has.
struct StorageRow {
  int64_t Id;
  /// A partition shares the table's column descriptor while they have the same columns.
  int64_t ColumnsId;
  const StorageDescriptor &Storage;
};

class RowWriter {
public:
  RowWriter(Transaction &Txn, StringRef Path) : Txn(Txn), File(localDisk().create(Path)) {}

  void row(ArrayRef<SysCell> Cells) { writeSysRow(*File, Cells); }
  void parameters(int64_t Id, const Parameters &Params) {
    for (const auto &[Key, Value] : Params)
      row({Id, Key, Value});
  }
  void columns(int64_t Id, ArrayRef<Column> Columns) {
    for (auto [Index, C] : llvm::enumerate(Columns))
      row({Id, C.Comment, C.Name, C.Ty->name(), Index});
  }

  void eachDatabase(function_ref<void(const Database &)> Visit);
  void eachTable(function_ref<void(const Database &, const Table &)> Visit);
  void eachPartition(function_ref<void(const Table &, const Partition &)> Visit);
  void eachStorage(function_ref<void(const StorageRow &)> Visit);

  Transaction &Txn;
  std::unique_ptr<OutputFile> File;

private:
  /// Tables take their storage ids before any partition does, so that TBLS need read no partition.
  std::vector<Table> allTables();
  std::vector<Partition> partitionsOf(const Table &T);

  DistinctIds DatabaseIds, TableIds, PartitionIds, StorageIds;
};

void RowWriter::eachDatabase(function_ref<void(const Database &)> Visit) {
  std::vector<std::string> Names = Txn.catalog().listDatabases();
  std::ranges::stable_partition(Names, [](StringRef Name) { return Name == DefaultDatabaseName; });
  std::map<std::string, Database> All;
  for (const std::string &Name : Names)
    if (DatabasePtr D = Txn.catalog().getDatabase(Name))
      (All[Name] = *D).Id = DatabaseIds.take(D->Id, {Name});
  llvm::for_each(llvm::make_second_range(All), Visit);
}

void RowWriter::eachTable(function_ref<void(const Database &, const Table &)> Visit) {
  eachDatabase([&](const Database &D) {
    for (const std::string &Name : Txn.catalog().listTables(D.Name))
      if (TablePtr Stored = Txn.catalog().getPermanentTable(D.Name, Name)) {
        Table T = *Stored;
        T.Id = TableIds.take(T.Id, {D.Name, Name});
        T.StorageId = StorageIds.take(T.StorageId, {D.Name, Name});
        Visit(D, T);
      }
  });
}

std::vector<Table> RowWriter::allTables() {
  std::vector<Table> Tables;
  eachTable([&](const Database &, const Table &T) { Tables.push_back(T); });
  return Tables;
}

std::vector<Partition> RowWriter::partitionsOf(const Table &T) {
  std::vector<Partition> Partitions;
  for (const PartitionPtr &Stored : Txn.catalog().listPartitions(T)) {
    Partition &P = Partitions.emplace_back(*Stored);
    LockRequest Object{T.Database, T.Name, partitionName(T.PartitionKeys, P.Values)};
    P.Id = PartitionIds.take(P.Id, Object);
    P.StorageId = StorageIds.take(P.StorageId, Object);
  }
  return Partitions;
}

void RowWriter::eachPartition(function_ref<void(const Table &, const Partition &)> Visit) {
  for (const Table &T : allTables())
    for (const Partition &P : partitionsOf(T))
      Visit(T, P);
}

void RowWriter::eachStorage(function_ref<void(const StorageRow &)> Visit) {
  for (const Table &T : allTables()) {
    Visit({T.StorageId, T.StorageId, T.Storage});
    for (const Partition &P : partitionsOf(T))
      if (!T.isView())
        Visit({P.StorageId, P.Storage.Columns == T.Storage.Columns ? T.StorageId : P.StorageId,
               P.Storage});
  }
}

/// The classes of Hive's model, the tables that hold them, and the sequences of their ids.
struct ModelClass {
  StringRef Name, TableName;
  std::optional<IdSequences::Sequence> Ids;

  std::string className() const { return "org.apache.hadoop.hive.metastore.model." + Name.str(); }
};

constexpr ModelClass ModelClasses[] = {
    {"MDatabase", "DBS", IdSequences::Databases},
    {"MTable", "TBLS", IdSequences::Tables},
    {"MPartition", "PARTITIONS", IdSequences::Partitions},
    {"MStorageDescriptor", "SDS", IdSequences::StorageDescriptors},
    {"MSerDeInfo", "SERDES", IdSequences::StorageDescriptors},
    {"MColumnDescriptor", "CDS", IdSequences::StorageDescriptors},
    {"MFieldSchema", "COLUMNS_V2"},
    {"MOrder", "SORT_COLS"},
};

void writeDatabases(RowWriter &Writer) {
  Writer.eachDatabase([&](const Database &D) {
    Writer.row({D.Id, D.Comment, D.Location, D.Name, nullIfEmpty(D.Owner.Name),
                principalKindName(D.Owner.Kind)});
  });
}

void writeDatabaseParams(RowWriter &Writer) {
  Writer.eachDatabase([&](const Database &D) { Writer.parameters(D.Id, D.Params); });
}

void writeTables(RowWriter &Writer) {
  Writer.eachTable([&](const Database &D, const Table &T) {
    Writer.row({T.Id, T.CreateTime, D.Id, T.LastAccessTime, nullIfEmpty(T.Owner), T.Retention,
                T.StorageId, T.Name, tableKindName(T.Kind), nullIfEmpty(T.ViewExpandedText),
                nullIfEmpty(T.ViewOriginalText), T.RewriteEnabled});
  });
}

void writeTableParams(RowWriter &Writer) {
  Writer.eachTable([&](const Database &, const Table &T) { Writer.parameters(T.Id, T.Params); });
}

void writePartitionKeys(RowWriter &Writer) {
  Writer.eachTable(
      [&](const Database &, const Table &T) { Writer.columns(T.Id, T.PartitionKeys); });
}

void writePartitions(RowWriter &Writer) {
  Writer.eachPartition([&](const Table &T, const Partition &P) {
    Writer.row({P.Id, P.CreateTime, P.LastAccessTime, partitionName(T.PartitionKeys, P.Values),
                T.isView() ? SysCell() : SysCell(P.StorageId), T.Id});
  });
}

void writePartitionParams(RowWriter &Writer) {
  Writer.eachPartition(
      [&](const Table &, const Partition &P) { Writer.parameters(P.Id, P.Params); });
}

void writePartitionValues(RowWriter &Writer) {
  Writer.eachPartition([&](const Table &, const Partition &P) {
    for (auto [Index, Value] : llvm::enumerate(P.Values))
      Writer.row({P.Id, Value, Index});
  });
}

void writeStorageDescriptors(RowWriter &Writer) {
  Writer.eachStorage([&](const StorageRow &Record) {
    const StorageDescriptor &Storage = Record.Storage;
    Writer.row({Record.Id, Record.ColumnsId, nullIfEmpty(Storage.InputFormat), Storage.Compressed,
                Storage.StoredAsSubDirectories, nullIfEmpty(Storage.Location), Storage.NumBuckets,
                nullIfEmpty(Storage.OutputFormat), Record.Id});
  });
}

void writeSerDes(RowWriter &Writer) {
  Writer.eachStorage([&](const StorageRow &Record) {
    Writer.row({Record.Id, SysCell(), nullIfEmpty(Record.Storage.SerDe.Library)});
  });
}

void writeSerDeParams(RowWriter &Writer) {
  Writer.eachStorage(
      [&](const StorageRow &Record) { Writer.parameters(Record.Id, Record.Storage.SerDe.Params); });
}

void writeColumnDescriptors(RowWriter &Writer) {
  Writer.eachStorage([&](const StorageRow &Record) {
    if (Record.ColumnsId == Record.Id)
      Writer.row({Record.Id});
  });
}

void writeColumnsByDescriptor(RowWriter &Writer) {
  Writer.eachStorage([&](const StorageRow &Record) {
    if (Record.ColumnsId == Record.Id)
      Writer.columns(Record.Id, Record.Storage.Columns);
  });
}

void writeColumnsByStorage(RowWriter &Writer) {
  Writer.eachStorage(
      [&](const StorageRow &Record) { Writer.columns(Record.Id, Record.Storage.Columns); });
}

void writeBucketColumns(RowWriter &Writer) {
  Writer.eachStorage([&](const StorageRow &Record) {
    for (auto [Index, Name] : llvm::enumerate(Record.Storage.BucketColumns))
      Writer.row({Record.Id, Name, Index});
  });
}

void writeSortColumns(RowWriter &Writer) {
  Writer.eachStorage([&](const StorageRow &Record) {
    for (auto [Index, C] : llvm::enumerate(Record.Storage.SortColumns))
      Writer.row({Record.Id, C.Name, int(C.Ascending), Index});
  });
}

void writeSequences(RowWriter &Writer) {
  IdSequences::Counts Next = Writer.Txn.session().home().sequences().nextValues();
  for (const ModelClass &Class : ModelClasses)
    if (Class.Ids)
      Writer.row({Class.className(), Next[*Class.Ids]});
}

void writeModelClasses(RowWriter &Writer) {
  for (const ModelClass &Class : ModelClasses)
    Writer.row({Class.className(), Class.TableName, "FCO", "1", "2", SysCell()});
}

struct SysTable {
  StringRef Name;
  StringRef Columns;
  void (*Write)(RowWriter &);
};

constexpr SysTable SysTables[] = {
    {"bucketing_cols", "sd_id:bigint bucket_col_name integer_idx:int", writeBucketColumns},
    {"cds", "cd_id:bigint", writeColumnDescriptors},
    {"columns", "sd_id:bigint comment column_name type_name integer_idx:int",
     writeColumnsByStorage},
    {"columns_v2", "cd_id:bigint comment column_name type_name integer_idx:int",
     writeColumnsByDescriptor},
    {"database_params", "db_id:bigint param_key param_value", writeDatabaseParams},
    {"dbs", "db_id:bigint desc db_location_uri name owner_name owner_type", writeDatabases},
    {"nucleus_tables", "class_name table_name type owner version interface_name",
     writeModelClasses},
    {"partition_key_vals", "part_id:bigint part_key_val integer_idx:int", writePartitionValues},
    {"partition_keys", "tbl_id:bigint pkey_comment pkey_name pkey_type integer_idx:int",
     writePartitionKeys},
    {"partition_params", "part_id:bigint param_key param_value", writePartitionParams},
    {"partitions",
     "part_id:bigint create_time:int last_access_time:int part_name sd_id:bigint tbl_id:bigint",
     writePartitions},
    {"sds",
     "sd_id:bigint cd_id:bigint input_format is_compressed:boolean "
     "is_storedassubdirectories:boolean location num_buckets:int output_format serde_id:bigint",
     writeStorageDescriptors},
    {"sequence_table", "sequence_name next_val:bigint", writeSequences},
    {"serde_params", "serde_id:bigint param_key param_value", writeSerDeParams},
    {"serdes", "serde_id:bigint name slib", writeSerDes},
    {"sort_cols", "sd_id:bigint column_name order:int integer_idx:int", writeSortColumns},
    {"table_params", "tbl_id:bigint param_key param_value", writeTableParams},
    {"tbls",
     "tbl_id:bigint create_time:int db_id:bigint last_access_time:int owner retention:int "
     "sd_id:bigint tbl_name tbl_type view_expanded_text view_original_text "
     "is_rewrite_enabled:boolean",
     writeTables},
};

const SysTable *findSysTable(StringRef Name) {
  const SysTable *Found =
      llvm::find_if(SysTables, [&](const SysTable &T) { return T.Name.equals_insensitive(Name); });
  return Found == std::end(SysTables) ? nullptr : Found;
}

} // namespace

void refuseToChangeSys(StringRef Database) {
  fail(ErrorMsg::GENERIC_ERROR, "the database {} is read-only", Database);
}

Database sysDatabase() {
  return {.Name = SysDatabaseName.str(),
          .Comment = "The catalog, as the tables of Hive's metastore",
          .Location = "sys:/",
          .Owner = {"public", PrincipalKind::Role}};
}

std::vector<std::string> sysTableNames() {
  std::vector<std::string> Names;
  for (const SysTable &T : SysTables)
    Names.push_back(T.Name.str());
  return Names;
}

TablePtr sysTable(StringRef Name) {
  const SysTable *Definition = findSysTable(Name);
  if (!Definition)
    return nullptr;
  return std::make_shared<const Table>(
      defineSysTable(sysDatabase(), Definition->Name, Definition->Columns));
}

void writeSysTable(Transaction &Txn, const Table &T, StringRef Path) {
  const SysTable *Definition = findSysTable(T.Name);
  if (!Definition)
    fail(ErrorMsg::INVALID_TABLE, "there is no table named {}", T.qualifiedName());
  RowWriter Writer(Txn, Path);
  Definition->Write(Writer);
  Writer.File->close();
}

} // namespace hivec
