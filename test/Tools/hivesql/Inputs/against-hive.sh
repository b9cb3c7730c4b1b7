# Reads $SOURCE, where real Hive ran the script $1, and compares it with a home where hivec did.
set -eux

hivec --home own -S -d data="$PWD/data" -f "$1"
hivesql --home own diff "$SOURCE" --all-partitions | count 0

# Hive 2.3 cannot tell of these kinds of constraint, so they stay.
cp -r own strict
hivec --home strict -S -e "alter table shop.sales change customer customer bigint constraint needed not null;
  alter table shop.sales add constraint once unique (region) disable novalidate"
hivesql --home strict diff "$SOURCE" 2> kept | count 0
grep "keeps its NOT NULL constraint needed" kept

hivesql sql '*' --from "$SOURCE" --all-partitions > all.hql
hivec --home printed -S -f all.hql
hivesql --home printed diff own --all-partitions | count 0

hivesql --home copied synctab '*' --from "$SOURCE" | grep -x "created shop.sales, added 2 partitions"
hivec --home copied -S -e "select n from shop.a_count" | grep -x 0

hivesql loc 'data/late$' --from "$SOURCE" | grep -x "default.logs/dt=2010-07-20.file:.*/data/late"
seq 3 > data/late/rows
hivesql hdfswc logs --from "$SOURCE" | grep -x 3

[[ $SOURCE == *reader@* ]] || exit 0 # The metastore protocol has no login.
not hivesql sql '*' --from "${SOURCE/reader@/reader:wrong-password@}" 2> refused
grep "cannot connect" refused
not grep wrong-password refused

# With the column and the rows that Hive 3 has, those constraints are read.
"$ADMINISTER" 'alter table "KEY_CONSTRAINTS" add "DEFAULT_VALUE" varchar(400)'
hivesql --home strict diff "$SOURCE" | grep -c "DROP CONSTRAINT" | grep -x 2
for row in "'needed', 3, 4, 0, null" "'once', 2, 0, 1, null" "'usual', 4, 4, 1, '''north'''" \
  "'known', 5, 4, 0, 'customer > 0'"; do
  "$ADMINISTER" 'insert into "KEY_CONSTRAINTS" ("CONSTRAINT_NAME", "CONSTRAINT_TYPE", "ENABLE_VALIDATE_RELY",
    "PARENT_INTEGER_IDX", "DEFAULT_VALUE", "POSITION", "PARENT_TBL_ID", "PARENT_CD_ID")
    select '"$row"', 1, "TBL_ID", "CD_ID" from "TBLS" join "SDS" using ("SD_ID") where "TBL_NAME" = '"'sales'"
done
hivesql --home strict diff "$SOURCE" > added.hql
count 2 < added.hql
grep "region.*DEFAULT 'north' ENABLE" added.hql
grep "customer.*CHECK (customer > 0) ENABLE" added.hql

# A table that is out of sight is not an empty one.
"$ADMINISTER" 'alter table "TBLS" rename to "HIDDEN"'
not hivesql --home own diff "$SOURCE" 2> refused | count 0
grep "no table TBLS" refused
