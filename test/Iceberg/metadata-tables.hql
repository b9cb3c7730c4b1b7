-- The metadata tables, and the statistics that each file gets.
-- RUN: %python %S/../Inputs/expect_rows.py --trim %s %hivec
set hivec.hive.version=4.0;

create table t (id int, s string, d double, k string) partitioned by spec (k) stored by iceberg;
insert into t values (1, 'abcdefghijklmnopqrstuvwxyz', double('NaN'), 'x'), (7, null, 2.5, 'x'), (3, 'c', 1, 'y');
delete from t where id = 7;

select value_counts, null_value_counts, nan_value_counts, size(column_sizes), size(split_offsets)
  from default.t.data_files where `partition`.k = 'x';
--> {1:2,2:2,3:2,4:2} | {1:0,2:1,3:0,4:0} | {3:1} | 4 | 1
select hex(lower_bounds[1]), hex(upper_bounds[1]), string(lower_bounds[2]), string(upper_bounds[2]),
    readable_metrics.d.lower_bound, readable_metrics.d.upper_bound
  from default.t.data_files where `partition`.k = 'x';
--> 01000000 | 07000000 | abcdefghijklmnop | abcdefghijklmnoq | 2.5 | 2.5
select `partition`, record_count, file_count, position_delete_record_count from default.t.partitions order by 1;
--> {"k":"x"} | 2 | 1 | 1
--> {"k":"y"} | 1 | 1 | 0
select content, added_data_files_count, added_delete_files_count, partition_summaries from default.t.manifests order by 1;
--> 0 | 2 | 0 | [{"contains_null":false,"contains_nan":false,"lower_bound":"x","upper_bound":"y"}]
--> 1 | 0 | 1 | [{"contains_null":false,"contains_nan":false,"lower_bound":"x","upper_bound":"x"}]
select status, sequence_number, data_file.content, data_file.record_count from default.t.entries order by 2, 4;
--> 1 | 1 | 0 | 1
--> 1 | 1 | 0 | 2
--> 1 | 2 | 1 | 1
select latest_sequence_number from default.t.metadata_log_entries order by 1;
--> 1
--> 2
--> NULL
select (select count(*) from default.t.all_manifests), (select count(*) from default.t.all_entries),
    (select count(*) from default.t.all_files), (select count(*) from default.t.all_delete_files);
--> 3 | 3 | 3 | 1
select s.operation from default.t.history h join default.t.snapshots s on h.snapshot_id = s.snapshot_id
  order by h.parent_id nulls first;
--> append
--> overwrite
describe default.t.history;
--> made_current_at | timestamp with local time zone
--> snapshot_id | bigint
--> parent_id | bigint
--> is_current_ancestor | boolean
select id, row__position, partition__spec__id, file__path like '%/data/k=%.parquet' from t order by id;
--> 1 | 0 | 0 | true
--> 3 | 0 | 0 | true
insert into default.t.files select * from default.t.files; -- expected-error {{metadata table}} [40000]

alter table t set tblproperties ('write.metadata.metrics.default'='counts', 'write.metadata.metrics.column.s'='full',
  'write.metadata.metrics.column.d'='none');
insert into t values (9, 'abcdefghijklmnopqrstuvwxyz', 0, 'z');
select map_keys(value_counts), lower_bounds from default.t.files where `partition`.k = 'z';
--> [1,2,4] | {2:abcdefghijklmnopqrstuvwxyz}
