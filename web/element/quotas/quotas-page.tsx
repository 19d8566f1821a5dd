import type { VNode } from "preact";
import { counted } from "../../report/format.ts";
import { type QuotaEntry, searchQuotas } from "../../report/quota-search.ts";
import { SelectField, TextField } from "../controls/fields.tsx";
import { FindingList } from "../controls/finding-list.tsx";
import { usePaged } from "../controls/use-paged.tsx";
import { useSession } from "../session.ts";
import { RegionField } from "../shell/region-field.tsx";
import { useCall } from "../use-call.ts";
import { useBusy } from "../use-overdue.ts";
import { useQuotas } from "../use-quotas.tsx";
import { OwnValuesLine, ServiceQuotasBox } from "./own-values.tsx";
import { QuotaRow } from "./quota-row.tsx";

function QuotaTable({ entries, busy }: { entries: QuotaEntry[]; busy: boolean }): VNode {
  const { view } = useSession();
  const services = useQuotas().reply?.services;
  const [shown, more] = usePaged(entries, view === "calculator" ? 50 : 12);
  return (
    <>
      <table class="quotas" {...useBusy(busy)}>
        <caption class="visually-hidden">Quotas</caption>
        <thead>
          <tr>
            <th scope="col">Quota</th>
            <th scope="col">Value</th>
            <th scope="col" class="roomy">
              Can be raised
            </th>
            <th scope="col" class="roomy">
              When exceeded
            </th>
          </tr>
        </thead>
        <tbody>
          {shown.map(([id, quota]) => (
            <QuotaRow
              key={id}
              id={id}
              quota={quota}
              service={services?.find(({ id }) => id === quota.service)?.title}
            />
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

export function QuotasPage(): VNode {
  const { store, view } = useSession();
  const service = store.get("quotaService");
  const { reply, error, stale } = useQuotas();
  const query = store.get("quotaSearch");
  const asError = useCall("check", /\S/.test(query) ? { text: query } : undefined);
  const { causes, findings = [] } = (!asError.halted && asError.reply?.causes && asError.reply) || {};
  const { found, exact } = reply ? searchQuotas(reply, store.fields, causes) : { found: [], exact: true };
  const tally = `${counted(found.length, "quota")} in ${reply?.region}.`;
  const outcome =
    found.length === 0 ? "No quota matches." : exact ? tally : `None has every word. The nearest: ${tally}`;
  return (
    <section class="card stack">
      <div class="fields search">
        <TextField
          label="Search quotas"
          placeholder="Such as 25k, or task hangs"
          value={store.get("quotaSearch")}
          onChange={(quotaSearch) => store.update({ quotaSearch })}
        />
        <SelectField
          label="Service"
          options={[
            { value: "", label: "All" },
            ...(reply?.services ?? []).map(({ id, title }) => ({ value: id, label: title })),
          ]}
          value={service}
          onChange={(quotaService) => store.update({ quotaService })}
        />
        {view !== "calculator" && <RegionField />}
      </div>
      {view === "calculator" && <ServiceQuotasBox />}
      <OwnValuesLine />
      <p role="status" class={error ? "problem" : "hint"}>
        {error ?? (reply && outcome)}
      </p>
      <FindingList findings={findings} />
      {found.length > 0 && <QuotaTable entries={found} busy={stale} />}
    </section>
  );
}
