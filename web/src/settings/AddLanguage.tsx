// Starts a translation.
import { Plus } from "lucide-react";
import { write } from "../api/queries";
import { Input } from "../ui/Form";
import { FormButton } from "../ui/FormButton";

export function AddLanguage() {
    return (
        <FormButton
            label="Add a language"
            icon={Plus}
            submit="Add"
            onSubmit={(field) =>
                write("POST", "/languages", { language: field("language").trim() })
            }
        >
            <Input
                label="Language code"
                name="language"
                placeholder="de, pt-BR, zh-Hans"
                autoCapitalize="none"
            />
        </FormButton>
    );
}
