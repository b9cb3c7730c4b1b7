package hivec.bridge;

import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.BytesWritable;

/**
 * Carries an aggregate's partial results as Hive's shuffle does, in LazyBinarySerDe's form. Many
 * classes cast a partial result to that SerDe's objects.
 */
final class Partials {
  private final AbstractSerDe serDe = new LazyBinarySerDe();
  private final StructObjectInspector written;
  private final StructObjectInspector read;
  private final StructField field;

  Partials(ObjectInspector partial) throws SerDeException {
    Properties table = new Properties();
    table.setProperty("columns", "_col0");
    table.setProperty("columns.types", partial.getTypeName());
    serDe.initialize(new Configuration(false), table, null);
    written = Types.rowOf(new ObjectInspector[] {partial});
    read = (StructObjectInspector) serDe.getObjectInspector();
    field = read.getAllStructFieldRefs().get(0);
  }

  /** Of what {@link #read} gives. */
  ObjectInspector inspector() {
    return field.getFieldObjectInspector();
  }

  void write(Object partial, Output out) throws SerDeException {
    BytesWritable bytes = serialize(partial);
    out.bytes(bytes.getBytes(), bytes.getLength());
  }

  Object read(Input in) throws SerDeException {
    return deserialize(new BytesWritable(in.bytes()));
  }

  /** What reading gives after writing. */
  Object carry(Object partial) throws SerDeException {
    return deserialize(serialize(partial));
  }

  private BytesWritable serialize(Object partial) throws SerDeException {
    return (BytesWritable) serDe.serialize(new Object[] {partial}, written);
  }

  private Object deserialize(BytesWritable bytes) throws SerDeException {
    return read.getStructFieldData(serDe.deserialize(bytes), field);
  }
}
