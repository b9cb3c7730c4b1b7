-- A metastore's database as Hive 3 lays it out, with the columns that hivesql reads.
create table DBS (DB_ID, NAME, "DESC", DB_LOCATION_URI, OWNER_NAME, OWNER_TYPE, CTLG_NAME);
insert into DBS values (1, 'shop', 'the shop', 'hdfs://nn/shop.db', 'ann', 'USER', 'hive'),
  (2, 'foreign', null, 'hdfs://nn/foreign.db', 'ann', 'USER', 'spark');
create table DATABASE_PARAMS (DB_ID, PARAM_KEY, PARAM_VALUE);
insert into DATABASE_PARAMS values (1, 'team', 'data');
create table FUNCS (FUNC_ID, DB_ID, FUNC_NAME, CLASS_NAME);
insert into FUNCS values (1, 1, 'loud', 'com.example.Loud');
create table FUNC_RU (FUNC_ID, RESOURCE_TYPE, RESOURCE_URI, INTEGER_IDX);
insert into FUNC_RU values (1, 1, 'hdfs://nn/loud.jar', 0);

create table TBLS (TBL_ID, DB_ID, SD_ID, TBL_NAME, TBL_TYPE, VIEW_ORIGINAL_TEXT, VIEW_EXPANDED_TEXT);
insert into TBLS values (1, 1, 1, 'customers', 'EXTERNAL_TABLE', null, null), (2, 1, 2, 'sales', 'MANAGED_TABLE', null, null),
  (3, 1, 3, 'ids', 'VIRTUAL_VIEW', 'select id from customers', 'select `customers`.`id` from `shop`.`customers`');
create table TABLE_PARAMS (TBL_ID, PARAM_KEY, PARAM_VALUE);
insert into TABLE_PARAMS values (1, 'EXTERNAL', 'TRUE'), (2, 'comment', 'a row for each sale'), (2, 'unset', null);
create table PARTITION_KEYS (TBL_ID, PKEY_NAME, PKEY_TYPE, PKEY_COMMENT, INTEGER_IDX);
insert into PARTITION_KEYS values (2, 'hr', 'int', null, 1), (2, 'ds', 'string', 'the day', 0);
create table PARTITIONS (PART_ID, TBL_ID, SD_ID, PART_NAME);
insert into PARTITIONS values (1, 2, 4, 'ds=a%2Fb/hr=1');
create table PARTITION_PARAMS (PART_ID, PARAM_KEY, PARAM_VALUE);

create table SDS (SD_ID, CD_ID, SERDE_ID, LOCATION, NUM_BUCKETS, IS_STOREDASSUBDIRECTORIES,
  INPUT_FORMAT default 'org.apache.hadoop.mapred.TextInputFormat',
  OUTPUT_FORMAT default 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat');
insert into SDS (SD_ID, CD_ID, SERDE_ID, LOCATION, NUM_BUCKETS, IS_STOREDASSUBDIRECTORIES)
values (1, 1, 1, 'hdfs://nn/outside', 0, 'f'), (2, 2, 2, 'hdfs://nn/shop.db/sales', 4, 't'), (3, 3, 1, null, -1, 'f'),
  (4, 2, 2, 'hdfs://nn/late', 4, 't');
create table COLUMNS_V2 (CD_ID, COLUMN_NAME, TYPE_NAME, COMMENT, INTEGER_IDX);
insert into COLUMNS_V2 values (1, 'tags', 'array<string>', null, 1), (1, 'id', 'bigint', 'the key', 0),
  (2, 'customer', 'bigint', null, 0), (2, 'region', 'varchar(8)', null, 1), (3, 'id', 'bigint', null, 0);
create table SERDES (SERDE_ID, SLIB default 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe');
insert into SERDES (SERDE_ID) values (1), (2);
create table SERDE_PARAMS (SERDE_ID, PARAM_KEY, PARAM_VALUE);
insert into SERDE_PARAMS values (2, 'field.delim', ',');
create table BUCKETING_COLS (SD_ID, BUCKET_COL_NAME, INTEGER_IDX);
insert into BUCKETING_COLS values (2, 'customer', 0), (4, 'customer', 0);
create table SORT_COLS (SD_ID, COLUMN_NAME, "ORDER", INTEGER_IDX);
insert into SORT_COLS values (2, 'region', 0, 0), (4, 'region', 0, 0);
create table SKEWED_COL_NAMES (SD_ID, SKEWED_COL_NAME, INTEGER_IDX);
insert into SKEWED_COL_NAMES values (2, 'region', 0);
create table SKEWED_VALUES (SD_ID_OID, STRING_LIST_ID_EID, INTEGER_IDX);
insert into SKEWED_VALUES values (2, 7, 0);
create table SKEWED_STRING_LIST_VALUES (STRING_LIST_ID, STRING_LIST_VALUE, INTEGER_IDX);
insert into SKEWED_STRING_LIST_VALUES values (7, 'north', 0);

-- The kinds are 0 for a primary key and 1 for a foreign one. The lowest bit of the flags is RELY.
create table KEY_CONSTRAINTS (CONSTRAINT_NAME, CONSTRAINT_TYPE, ENABLE_VALIDATE_RELY, POSITION, DEFAULT_VALUE,
  PARENT_TBL_ID, PARENT_CD_ID, PARENT_INTEGER_IDX, CHILD_TBL_ID, CHILD_CD_ID, CHILD_INTEGER_IDX);
insert into KEY_CONSTRAINTS values ('customer_key', 0, 1, 1, null, 1, 1, 0, null, null, null),
  ('sold_to', 1, 0, 1, null, 1, 1, 0, 2, 2, 0);
