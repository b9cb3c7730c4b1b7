package hivec.bridge;

import java.io.IOException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A scalar function of either kind, once it knows its arguments. */
interface RowFunction {
  ObjectInspector result();

  Object evaluate(Object[] row) throws Exception;

  default void close() throws IOException {}
}
