package hivec.bridge;

import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A UDF or a GenericUDF. */
final class ScalarInstance extends Instance {
  private final Arguments arguments;
  private final GenericUDF function;
  private final boolean getsRows;
  private final ObjectInspector result;
  private final ValueWriter writer;

  @SuppressWarnings("deprecation")
  ScalarInstance(UserClass userClass, Input in, Output out) throws Exception {
    super(userClass);
    arguments = new Arguments(in);
    Object made = userClass.newInstance();
    function = made instanceof UDF ? new SimpleUdf((UDF) made) : (GenericUDF) made;
    getsRows = in.flag();
    if (getsRows) {
      userClass.configure(function, GenericUDF.class, function::configure);
    }
    result = function.initialize(arguments.inspectors.clone());
    Types.write(result, out);
    writer = ValueWriter.of(result);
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
  private void evaluate(Input in, Output out) throws HiveException {
    // Hive takes a deterministic function at its word when its inspector is a constant's.
    UDFType traits = userClass.type.getAnnotation(UDFType.class);
    boolean isConstant = result instanceof ConstantObjectInspector
        && (traits == null || traits.deterministic() && !traits.stateful());
    GenericUDF.DeferredObject[] deferred =
        new GenericUDF.DeferredObject[arguments.inspectors.length];
    for (int left = in.count(); left > 0; left--) {
      Object[] row = arguments.read(in);
      for (int i = 0; i < row.length; i++) {
        deferred[i] = new GenericUDF.DeferredJavaObject(row[i]);
      }
      writer.write(isConstant ? ((ConstantObjectInspector) result).getWritableConstantValue()
                              : function.evaluate(deferred),
          out);
    }
    arguments.endRows();
  }

  @Override
  void explain(Failure failure) {
    arguments.explain(failure);
  }
}
