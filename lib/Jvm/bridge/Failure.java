package hivec.bridge;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** What was thrown, as a diagnostic. Its message follows the name of the function or SerDe. */
final class Failure {
  /** In the order of the codes in Link.cpp. */
  enum Kind {
    THREW,
    ARGUMENT,
    ARGUMENT_LENGTH,
    ARGUMENT_TYPE,
    MISSING_CLASS,
    NOT_A_FUNCTION,
    OLD_JAVA,
    OUT_OF_MEMORY,
    NOT_IMPLEMENTED
  }

  /** The bridge's own. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final Kind kind;

    Refusal(Kind kind, String message) {
      super(message);
      this.kind = kind;
    }
  }

  private static final int MOST_FRAMES = 12;
  private static final int MOST_CAUSES = 5;
  private static final int LONGEST_TEXT = 600;
  private static final String NOT_INITIALIZED = "Could not initialize class ";

  private final UserLoader loader;
  private final List<String> notes = new ArrayList<>();
  private Kind kind = Kind.THREW;
  private String message;
  private int position = -1;

  Failure(Throwable caught, UserLoader loader) {
    this.loader = loader;
    Throwable thrown = unwrap(caught);
    classify(thrown);
    Set<StackTraceElement> shown = new HashSet<>();
    addFrames(thrown, shown);
    if (shown.isEmpty() && kind == Kind.THREW && !(thrown instanceof Refusal)
        && thrown.getStackTrace().length > 0) {
      // As in a method that is inherited.
      notes.add("it was thrown in " + thrown.getStackTrace()[0]);
    }
    Throwable cause = kind == Kind.MISSING_CLASS ? null : thrown.getCause();
    for (int left = MOST_CAUSES; cause != null && left > 0; cause = cause.getCause(), left--) {
      notes.add("caused by " + shorten(cause.toString()));
      addFrames(cause, shown);
    }
  }

  /** Says what the class had been given. Index is that of a record, or -1. */
  void blame(String input, int index) {
    notes.add(0, shorten(input));
    position = index;
    if (kind.compareTo(Kind.MISSING_CLASS) < 0) {
      kind = Kind.THREW;
    }
  }

  void write(Output out) {
    out.count(kind.ordinal()).text(message).count(notes.size());
    notes.forEach(out::text);
    out.flag(position >= 0).count(position);
  }

  private static String shorten(String text) {
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "...";
  }

  /** Drops what Java and Hive have wrapped around the user's exception. */
  private Throwable unwrap(Throwable caught) {
    Throwable thrown = caught;
    while (thrown.getCause() != null && isWrapper(thrown)) {
      thrown = thrown.getCause();
    }
    if (loader == null) {
      return thrown;
    }
    String text = String.valueOf(thrown.getMessage());
    if (thrown instanceof NoClassDefFoundError && text.startsWith(NOT_INITIALIZED)) {
      return loader.failedInitializers.getOrDefault(
          text.substring(NOT_INITIALIZED.length()), thrown);
    }
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getMethodName().equals("<clinit>")) {
        loader.failedInitializers.putIfAbsent(frame.getClassName(), thrown);
      }
    }
    return thrown;
  }

  private static boolean isWrapper(Throwable thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    boolean isHives =
        frames.length > 0 && frames[0].getClassName().startsWith("org.apache.hadoop.");
    return thrown instanceof InvocationTargetException
        || thrown instanceof ExceptionInInitializerError
        || isHives
        && (thrown.getClass() == HiveException.class
            || thrown.getClass() == RuntimeException.class);
  }

  private void classify(Throwable thrown) {
    String text = shorten(String.valueOf(thrown.getMessage()));
    message = "threw " + shorten(thrown.toString());
    if (thrown instanceof Refusal) {
      kind = ((Refusal) thrown).kind;
      message = text;
    } else if (thrown instanceof SemanticException) {
      classifyRefusal((SemanticException) thrown);
      message = "refuses its arguments: " + text.trim();
    } else if (thrown instanceof ClassNotFoundException
        || thrown.getCause() instanceof ClassNotFoundException
            && thrown instanceof NoClassDefFoundError) {
      kind = Kind.MISSING_CLASS;
      message = "needs the class " + text.replace('/', '.')
          + ", which is neither in the JARs nor among Hive's";
    } else if (thrown instanceof UnsupportedClassVersionError) {
      kind = Kind.OLD_JAVA;
      message = "was compiled for a later Java than "
          + System.getProperty("java.specification.version") + ": set JAVA_HOME to one";
      notes.add(text);
    } else if (thrown instanceof OutOfMemoryError) {
      kind = Kind.OUT_OF_MEMORY;
      notes.add("JAVA_TOOL_OPTIONS=-Xmx8g, or more, gives Java a larger heap");
    }
  }

  private void classifyRefusal(SemanticException refusal) {
    kind = refusal instanceof UDFArgumentLengthException ? Kind.ARGUMENT_LENGTH : Kind.ARGUMENT;
    if (refusal instanceof UDFArgumentTypeException) {
      kind = Kind.ARGUMENT_TYPE;
      position = ((UDFArgumentTypeException) refusal).getArgumentId();
    }
  }

  private void addFrames(Throwable thrown, Set<StackTraceElement> shown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (loader != null && loader.isUsers(frame.getClassName()) && shown.size() < MOST_FRAMES
          && shown.add(frame)) {
        notes.add("at " + frame);
      }
    }
  }
}
