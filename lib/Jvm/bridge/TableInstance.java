package hivec.bridge;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/**
 * A GenericUDTF. Each row that it forwards is a true flag, its input row's number, and its values.
 */
final class TableInstance extends Instance {
  private final Arguments arguments;
  private final GenericUDTF function;
  private final StructWriter columns;
  /** Null but in process() and close(). */
  private Output rows;
  private Input origins;

  TableInstance(UserClass userClass, Input in, Output out) throws Exception {
    super(userClass);
    arguments = new Arguments(in);
    function = (GenericUDTF) userClass.newInstance();
    function.setCollector(this::collect);
    if (in.flag()) {
      userClass.session.configure(function, GenericUDTF.class, in.count(), function::configure);
    }
    StructObjectInspector result = function.initialize(Types.rowOf(arguments.inspectors));
    Types.write(result, out);
    columns = new StructWriter(result);
  }

  private void collect(Object row) {
    if (rows == null) {
      throw new IllegalStateException("forward() was called outside process() and close()");
    }
    // A class may catch what a row that does not fit its inspector throws, and go on.
    int start = rows.position();
    try {
      columns.writeAll(row, rows.flag(true).count(Math.max(origins.rowNumber, 0)));
    } catch (RuntimeException | Error unfit) {
      rows.truncate(start);
      throw unfit;
    }
  }

  @Override
  void serve(Verb verb, Input in, Output out) throws HiveException {
    rows = out;
    origins = in;
    if (verb == Verb.PROCESS) {
      process(in);
    } else if (verb == Verb.CLOSE) {
      function.close();
    }
    rows = null;
    origins = null;
    out.flag(false);
  }

  private void process(Input in) throws HiveException {
    int count = in.count();
    for (in.rowNumber = 0; in.rowNumber < count; in.rowNumber++) {
      function.process(arguments.read(in));
    }
    in.endRows();
  }

  @Override
  void explain(Failure failure, Input in) {
    arguments.explain(failure, in);
  }
}
