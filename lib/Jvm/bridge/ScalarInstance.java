package hivec.bridge;

import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;

/** A UDF or a GenericUDF. */
final class ScalarInstance extends Instance {
  private final Arguments arguments;
  private final boolean getsRows;
  private final RowFunction function;
  private final ValueWriter writer;

  ScalarInstance(UserClass userClass, Input in, Output out) throws Exception {
    super(userClass);
    arguments = new Arguments(in);
    getsRows = in.flag();
    int task = in.count();
    Object made = userClass.newInstance();
    if (getsRows && made instanceof GenericUDF) {
      userClass.session.configure(made, GenericUDF.class, task, ((GenericUDF) made)::configure);
    }
    function = made instanceof UDF ? new SimpleFunction((UDF) made, arguments)
                                   : new GenericFunction((GenericUDF) made, arguments);
    Types.write(function.result(), out);
    writer = ValueWriter.of(function.result());
  }

  @Override
  void serve(Verb verb, Input in, Output out) throws Exception {
    if (verb == Verb.EVALUATE) {
      evaluate(in, out);
    } else if (getsRows) {
      function.close();
    }
  }

  /** Takes rows, and gives a value for each. */
  private void evaluate(Input in, Output out) throws Exception {
    Object[] row = new Object[arguments.inspectors.length];
    for (int left = in.count(); left > 0; left--) {
      writer.write(function.evaluate(arguments.read(in, row)), out);
    }
    in.endRows();
  }

  @Override
  void explain(Failure failure, Input in) {
    arguments.explain(failure, in);
  }
}
