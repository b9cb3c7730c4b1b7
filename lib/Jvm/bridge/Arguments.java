package hivec.bridge;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * The arguments of a call. It is opened with their number and, for each, a type, whether it is
 * constant, and then its value. Rows have only the others.
 */
final class Arguments {
  /** Of writables, and constant where the argument is. */
  final ObjectInspector[] inspectors;

  private final ValueReader[] readers;
  private final Object[] constants;

  Arguments(Input in) {
    inspectors = new ObjectInspector[in.count()];
    readers = new ValueReader[inspectors.length];
    constants = new Object[inspectors.length];
    for (int i = 0; i < inspectors.length; i++) {
      TypeInfo type = Types.read(in);
      inspectors[i] = TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
      if (in.flag()) {
        constants[i] = ValueReader.of(type).read(in);
        inspectors[i] = constantInspector(inspectors[i], constants[i]);
      } else {
        readers[i] = ValueReader.of(type);
      }
    }
  }

  private static ObjectInspector constantInspector(ObjectInspector plain, Object value) {
    return ObjectInspectorUtils.supportsConstantObjectInspector(plain)
        ? ObjectInspectorUtils.getConstantObjectInspector(plain, value)
        : plain;
  }

  /** Makes an argument a String from now on, if it is a Text. */
  void readAsString(int index) {
    if (inspectors[index].getTypeName().equals("string")) {
      inspectors[index] = PrimitiveObjectInspectorFactory.javaStringObjectInspector;
      readers[index] = readers[index] == null ? null : Input::text;
      constants[index] = constants[index] == null ? null : constants[index].toString();
    }
  }

  TypeInfo[] types() {
    return Types.of(inspectors);
  }

  /** Reads the row that a failure is to be blamed on, until {@link Input#endRows}. */
  Object[] read(Input in) {
    return read(in, new Object[readers.length]);
  }

  /** The same, into an array that nothing has kept. */
  Object[] read(Input in, Object[] row) {
    in.rowStart = in.position();
    for (int i = 0; i < row.length; i++) {
      row[i] = readers[i] == null ? constants[i] : readers[i].read(in);
    }
    return row;
  }

  /** The row is read again, since the class may have changed its objects. */
  void explain(Failure failure, Input in) {
    if (in.rowStart >= 0) {
      in.seek(in.rowStart);
      failure.blame("its arguments were " + describe(read(in), inspectors), -1);
    }
  }

  static String describe(Object[] values, ObjectInspector[] inspectors) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      texts.add(values[i] == null ? "NULL" : SerDeUtils.getJSONString(values[i], inspectors[i]));
    }
    return "(" + String.join(", ", texts) + ")";
  }
}
