package hivec.bridge;

import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Writes the fields of a struct or a row. */
final class StructWriter {
  private final StructObjectInspector inspector;
  private final StructField[] fields;
  private final ValueWriter[] writers;

  StructWriter(StructObjectInspector inspector) {
    this.inspector = inspector;
    fields = inspector.getAllStructFieldRefs().toArray(new StructField[0]);
    writers = new ValueWriter[fields.length];
    for (int i = 0; i < fields.length; i++) {
      writers[i] = ValueWriter.of(fields[i].getFieldObjectInspector());
    }
  }

  /** NULL for a field that it lacks. */
  void write(Object struct, int index, Output out) {
    if (struct == null || index >= fields.length) {
      out.flag(false);
    } else {
      writers[index].write(inspector.getStructFieldData(struct, fields[index]), out);
    }
  }

  void writeAll(Object struct, Output out) {
    for (int i = 0; i < fields.length; i++) {
      write(struct, i, out);
    }
  }
}
