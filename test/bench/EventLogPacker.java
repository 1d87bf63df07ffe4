// EventLogPacker PLAIN CODEC ROLLING TARGET: writes the events of a plain log again, through Spark's own writer.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.history.EventLogFileWriter;
import scala.Option;

public class EventLogPacker {
  /** Spark's EventLoggingListener flushes after every event but these. */
  static final Pattern NOT_FLUSHED = Pattern.compile("\\{\"Event\":\"SparkListener(Task|StageSubmitted|Environment)");

  public static void main(String[] args) throws Exception {
    Path target = Path.of(args[3]);
    Path folder = Files.createTempDirectory(target.getParent(), "packing");
    SparkConf conf = new SparkConf(false)
        .set("spark.eventLog.compress", "true")
        .set("spark.eventLog.compression.codec", args[1])
        .set("spark.eventLog.rolling.enabled", args[2]);
    EventLogFileWriter writer = EventLogFileWriter.apply("app", Option.empty(), folder.toUri(), conf, new Configuration());
    writer.start();
    try (var lines = Files.lines(Path.of(args[0]))) {
      lines.forEach(line -> writer.writeEvent(line, !NOT_FLUSHED.matcher(line).lookingAt()));
    }
    writer.stop();
    Files.move(folder.resolve(Path.of(writer.logPath()).getFileName().toString()), target);
  }
}
