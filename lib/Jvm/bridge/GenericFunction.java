package hivec.bridge;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A GenericUDF. Its arguments are all computed, whether or not it asks for them. */
final class GenericFunction implements RowFunction {
  private final GenericUDF function;
  private final ObjectInspector result;
  private final boolean isConstant;
  private final GenericUDF.DeferredObject[] deferred;

  GenericFunction(GenericUDF function, Arguments arguments) throws UDFArgumentException {
    this.function = function;
    result = function.initialize(arguments.inspectors.clone());
    deferred = new GenericUDF.DeferredObject[arguments.inspectors.length];
    // Hive takes a deterministic function at its word when its inspector is a constant's.
    UDFType traits = function.getClass().getAnnotation(UDFType.class);
    isConstant = result instanceof ConstantObjectInspector
        && (traits == null || traits.deterministic() && !traits.stateful());
  }

  @Override
  public ObjectInspector result() {
    return result;
  }

  @Override
  public Object evaluate(Object[] row) throws HiveException {
    for (int i = 0; i < row.length; i++) {
      deferred[i] = new GenericUDF.DeferredJavaObject(row[i]);
    }
    return isConstant ? ((ConstantObjectInspector) result).getWritableConstantValue()
                      : function.evaluate(deferred);
  }

  @Override
  public void close() throws IOException {
    function.close();
  }
}
