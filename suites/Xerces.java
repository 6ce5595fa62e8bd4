import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.MissingResourceException;
import javax.xml.XMLConstants;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.xml.sax.SAXException;

/**
 * The verdicts of the JDK's Xerces. Each line of input names a schema and its documents, between
 * tabs. Each line of output has a 1 or 0 for the schema with full checking, for the schema without
 * it, and then for each document.
 */
public class Xerces {
    static final String FULL_CHECKING = "http://apache.org/xml/features/validation/schema-full-checking";

    public static void main(String[] arguments) throws Exception {
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String[] files = line.split("\t");
            Schema schema = load(files[0], false);
            var verdicts = new StringBuilder(load(files[0], true) == null ? "0" : "1");
            verdicts.append(schema == null ? "0" : "1");
            for (int place = 1; place < files.length; place++) {
                verdicts.append(schema != null && accepts(schema, files[place]) ? "1" : "0");
            }
            System.out.println(verdicts);
        }
    }

    static Schema load(String file, boolean fullChecking) throws SAXException {
        var factory = SchemaFactory.newDefaultInstance();
        factory.setFeature(FULL_CHECKING, fullChecking);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "file");
        try {
            return factory.newSchema(new File(file));
        } catch (SAXException refusal) {
            return null;
        }
    }

    static boolean accepts(Schema schema, String file) throws IOException {
        try {
            schema.newValidator().validate(new StreamSource(new File(file)));
            return true;
        } catch (SAXException | MissingResourceException refusal) {
            // The JDK lacks the text of one of its messages about counts.
            return false;
        }
    }
}
