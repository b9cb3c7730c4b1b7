package hivec.bridge;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.Serializer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** A SerDe. A record is a line of text, or a whole Writable as a SequenceFile holds it. */
final class SerDeInstance extends Instance {
  private final Deserializer serDe;
  private final StructWriter columns;
  private final ValueReader[] readers;
  private final ObjectInspector[] inspectors;
  /** Null but while records are read. */
  private Writable current;

  SerDeInstance(UserClass userClass, Input in, Output out) throws Exception {
    super(userClass);
    if (!Deserializer.class.isAssignableFrom(userClass.type)) {
      throw new Failure.Refusal(Failure.Kind.MISSING_CLASS, "is no Deserializer");
    }
    Properties table = new Properties();
    table.putAll(in.properties());
    List<TypeInfo> types = addColumns(in, table);
    readers = ValueReader.ofEach(types);
    inspectors = types.stream()
                     .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
                     .toArray(ObjectInspector[] ::new);
    serDe = (Deserializer) userClass.newInstance();
    initialize(table);

    ObjectInspector given = serDe.getObjectInspector();
    if (!(given instanceof StructObjectInspector)) {
      throw new Failure.Refusal(Failure.Kind.THREW, "gave no StructObjectInspector for its rows");
    }
    Types.write(given, out);
    for (StructField field : ((StructObjectInspector) given).getAllStructFieldRefs()) {
      out.text(field.getFieldComment() == null ? "from deserializer" : field.getFieldComment());
    }
    columns = new StructWriter((StructObjectInspector) given);
  }

  private List<TypeInfo> addColumns(Input in, Properties table) {
    List<String> names = new ArrayList<>();
    List<String> typeNames = new ArrayList<>();
    List<TypeInfo> types = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      names.add(in.text());
      types.add(Types.read(in));
      typeNames.add(types.get(types.size() - 1).getTypeName());
    }
    table.setProperty("columns", String.join(",", names));
    table.setProperty("columns.types", String.join(":", typeNames));
    table.setProperty("columns.comments", String.join("\0", Collections.nCopies(names.size(), "")));
    table.setProperty("column.name.delimiter", ",");
    table.setProperty("serialization.lib", userClass.type.getName());
    return types;
  }

  /** Hive 4's Deserializer has no initialize(), and every version's AbstractSerDe has this one. */
  private void initialize(Properties table) throws Exception {
    if (serDe instanceof AbstractSerDe) {
      ((AbstractSerDe) serDe).initialize(userClass.session.configuration(), table, null);
    } else {
      Deserializer.class.getMethod("initialize", Configuration.class, Properties.class)
          .invoke(serDe, userClass.session.configuration(), table);
    }
  }

  @Override
  void serve(Verb verb, Input in, Output out) throws Exception {
    if (verb == Verb.DESERIALIZE) {
      deserialize(in, out);
    } else if (verb == Verb.SERIALIZE) {
      serialize(in, out);
    }
  }

  /** Takes the class of the records if they are whole, the wanted columns, and the records. */
  private void deserialize(Input in, Output out) throws Exception {
    String writableClass = in.text();
    current = writableClass.isEmpty()
        ? new Text()
        : ReflectionUtils.newInstance(Class.forName(writableClass, false, userClass.session.loader)
                                          .asSubclass(Writable.class),
              null);
    int[] wanted = new int[in.count()];
    Arrays.setAll(wanted, i -> in.count());
    DataInputBuffer stream = new DataInputBuffer();
    int count = in.count();
    for (in.rowNumber = 0; in.rowNumber < count; in.rowNumber++) {
      byte[] bytes = in.bytes();
      if (writableClass.isEmpty()) {
        ((Text) current).set(bytes);
      } else {
        stream.reset(bytes, bytes.length);
        current.readFields(stream);
      }
      Object read = serDe.deserialize(current);
      for (int column : wanted) {
        columns.write(read, column, out);
      }
    }
    current = null;
  }

  /** Takes whether records are to be whole, and rows. Gives their class if so, and the records. */
  private void serialize(Input in, Output out) throws SerDeException, IOException {
    if (!(serDe instanceof Serializer)) {
      throw new Failure.Refusal(Failure.Kind.THREW, "is no Serializer, so it cannot write");
    }
    Serializer serializer = (Serializer) serDe;
    boolean areWhole = in.flag();
    Class<?> declared = areWhole ? serializer.getSerializedClass() : null;
    if (areWhole) {
      out.text(declared.getName());
    }
    StructObjectInspector inspector = Types.rowOf(inspectors);
    DataOutputBuffer stream = new DataOutputBuffer();
    for (int left = in.count(); left > 0; left--) {
      in.rowStart = in.position();
      Writable made = serializer.serialize(ValueReader.readEach(readers, in), inspector);
      if (areWhole ? made == null || made.getClass() != declared
                   : !(made instanceof BinaryComparable)) {
        throw new Failure.Refusal(Failure.Kind.THREW,
            "serialized a row as " + (made == null ? null : made.getClass().getName())
                + ", where the file needs "
                + (areWhole ? declared.getName() : "Text or BytesWritable"));
      } else if (areWhole) {
        made.write(stream.reset());
        out.bytes(stream.getData(), stream.getLength());
      } else {
        out.bytes(((BinaryComparable) made).getBytes(), ((BinaryComparable) made).getLength());
      }
    }
  }

  @Override
  void explain(Failure failure, Input in) {
    if (current != null) {
      failure.blame("the record was: " + current, in.rowNumber);
    } else if (in.rowStart >= 0) {
      in.seek(in.rowStart);
      failure.blame(
          "the row was " + Arguments.describe(ValueReader.readEach(readers, in), inspectors), -1);
    }
  }
}
