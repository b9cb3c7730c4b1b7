// The DDL of Iceberg tables.
#pragma once

#include "Iceberg/Metadata/Evolution.h"
#include "Sema/DDL/DDLAnalyzer.h"

namespace hivec::ddl {

// In IcebergCreate.cpp.
/// Whether the statement says STORED BY ICEBERG, in either spelling.
bool isStoredByIceberg(const ast::FileFormat *File);
/// Completes an Iceberg table whose clauses have been applied, and gives it its view. Model is what
/// LIKE names, or null. For any other table, it refuses PARTITIONED BY SPEC.
void defineIcebergTable(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt,
                        const Table *Model);
/// Whether the statement makes T, which is none, an Iceberg table.
bool convertsToIceberg(const ast::AlterTableStmt &Stmt);
void convertToIceberg(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
std::vector<iceberg::WantedPartition> resolveTransforms(DDLAnalyzer &Analyzer,
                                                        const iceberg::Schema &Shape,
                                                        ArrayRef<ast::PartitionTransform> Written);
/// Fails for a value of a property that no write could use.
void checkIcebergProperties(const iceberg::Metadata &Version);

// In IcebergAlter.cpp.
/// Whether only an Iceberg table takes it.
bool needsIceberg(ast::AlterAction What);
/// Any ALTER TABLE but RENAME and SET OWNER.
void alterIcebergTable(DDLAnalyzer &Analyzer, const Table &Stored, const ast::AlterTableStmt &Stmt);
/// T has its view.
void truncateIcebergTable(DDLAnalyzer &Analyzer, const Table &T, const ast::TruncateStmt &Stmt);

// In IcebergSnapshots.cpp.
/// The statements on branches and tags, and those of EXECUTE. T has its view.
void actOnSnapshots(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);

} // namespace hivec::ddl
